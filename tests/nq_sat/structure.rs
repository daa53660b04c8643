//! Rules of the design that the compiler does not hold us to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use syn::visit::{self, Visit};

use crate::support::repository;

/// Names from the root of a crate, such as `["amo", "product"]`.
type Route = Vec<String>;

/// What one file says about others. Inline modules and `mod tests` are left out.
#[derive(Default)]
struct File {
    path: PathBuf,
    children: Vec<String>,
    imports: BTreeMap<String, Route>,
    mentions: Vec<Route>,
}

impl File {
    fn is_own(&self, route: &Route) -> bool {
        ["crate", "super", "self"].contains(&route[0].as_str()) || self.children.contains(&route[0])
    }

    fn import(&mut self, mut route: Route, tree: &syn::UseTree) {
        let (name, last) = match tree {
            syn::UseTree::Path(step) => {
                route.push(step.ident.to_string());
                return self.import(route, &step.tree);
            }
            syn::UseTree::Group(group) => {
                return group.items.iter().for_each(|tree| self.import(route.clone(), tree));
            }
            syn::UseTree::Glob(_) => return self.mentions.push(route),
            syn::UseTree::Name(name) => (&name.ident, &name.ident),
            syn::UseTree::Rename(rename) => (&rename.rename, &rename.ident),
        };
        route.push(last.to_string());
        self.mentions.push(route.clone());
        if route.len() > 1 {
            self.imports.insert(name.to_string(), route);
        }
    }
}

impl Visit<'_> for File {
    fn visit_item_mod(&mut self, module: &syn::ItemMod) {
        if module.content.is_none() && module.ident != "tests" {
            self.children.push(module.ident.to_string());
        }
    }

    /// A table may declare files too. That of the engines stands apart from them.
    fn visit_item_macro(&mut self, table: &syn::ItemMacro) {
        let text = match table.mac.path.is_ident("engines") && self.path.ends_with("mod.rs") {
            true => fs::read_to_string(self.path.with_file_name("../engine.rs")).unwrap(),
            false if table.ident.is_none() => table.mac.tokens.to_string(),
            false => return,
        };
        let names = [", mod ", "(mod "].into_iter().flat_map(|before| text.split(before).skip(1));
        self.children
            .extend(names.filter_map(|rest| rest.split([' ', ',', ')']).next()).map(String::from));
    }

    fn visit_visibility(&mut self, _: &syn::Visibility) {}

    fn visit_item_use(&mut self, item: &syn::ItemUse) {
        self.import(Route::new(), &item.tree);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        self.mentions.push(path.segments.iter().map(|step| step.ident.to_string()).collect());
        visit::visit_path(self, path);
    }
}

struct Crate(BTreeMap<Route, File>);

impl Crate {
    fn all() -> Vec<Self> {
        let folders = fs::read_dir(repository().join("crates")).unwrap();
        let load = |folder: PathBuf| {
            let root = ["src/lib.rs", "main.rs"].map(|root| folder.join(root));
            let mut this = Self(BTreeMap::new());
            this.load(Route::new(), root.iter().find(|root| root.exists()).unwrap());
            this
        };
        folders.map(|folder| load(folder.unwrap().path())).collect()
    }

    fn load(&mut self, route: Route, path: &Path) {
        let mut file = File { path: path.into(), ..File::default() };
        file.visit_file(&syn::parse_file(&fs::read_to_string(path).unwrap()).unwrap());
        for child in &file.children {
            let paths = [".rs", "/mod.rs"].map(|end| path.with_file_name(format!("{child}{end}")));
            let route = [&route[..], std::slice::from_ref(child)].concat();
            self.load(route, paths.iter().find(|path| path.exists()).unwrap());
        }
        self.0.insert(route, file);
    }

    /// The module that defines what a route names, through any re-exports. `None` is another crate.
    fn home(&self, from: &[String], route: &[String]) -> Option<Route> {
        let Some((step, rest)) = route.split_first() else { return Some(from.into()) };
        let file = &self.0[from];
        let import = file.imports.get(step);
        match step.as_str() {
            "crate" => self.home(&[], rest),
            "super" => self.home(&from[..from.len() - 1], rest),
            "self" => self.home(from, rest),
            // A module and a function may share a name.
            _ if file.children.contains(step) && !(rest.is_empty() && import.is_some()) => {
                self.home(&[from, std::slice::from_ref(step)].concat(), rest)
            }
            _ => match import {
                Some(import) if file.is_own(import) => self.home(from, &[import, rest].concat()),
                Some(_) => None,
                None => Some(from.into()),
            },
        }
    }

    /// The modules that one needs: those that it declares, and those whose items it names.
    fn needs(&self, module: &Route) -> BTreeSet<Route> {
        let file = &self.0[module];
        let children = file.children.iter().map(|child| [module, &[child.clone()][..]].concat());
        let own = file.mentions.iter().filter(|route| file.is_own(route));
        let named = own.filter_map(|route| self.home(module, route));
        children.chain(named).filter(|other| other != module).collect()
    }

    /// The modules that lie on a circle, or between two, with what they need of the others.
    fn circles(&self) -> BTreeMap<Route, BTreeSet<Route>> {
        let mut left: BTreeMap<_, _> =
            self.0.keys().map(|module| (module.clone(), self.needs(module))).collect();
        loop {
            let needed: BTreeSet<_> = left.values().flatten().cloned().collect();
            let is_loose = |(module, needs): &(&Route, &BTreeSet<Route>)| {
                needs.is_empty() || !needed.contains(*module)
            };
            let Some(loose) = left.iter().find(is_loose).map(|(module, _)| module.clone()) else {
                return left;
            };
            left.remove(&loose);
            left.values_mut().for_each(|needs| _ = needs.remove(&loose));
        }
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    let mut found = String::new();
    for each in Crate::all() {
        for (module, needs) in each.circles() {
            let needs: Vec<_> = needs.iter().map(|other| other.join("::")).collect();
            found += &format!("{} needs {needs:?}\n", each.0[&module].path.display());
        }
    }
    assert!(found.is_empty(), "{found}");
}

#[test]
fn the_files_of_the_tables_are_seen() {
    let files: Vec<_> = Crate::all().into_iter().flat_map(|each| each.0.into_values()).collect();
    for name in ["sets/torus.rs", "engines/dp.rs"] {
        assert!(files.iter().any(|file| file.path.ends_with(name)), "{name}");
    }
}

#[test]
fn libraries_name_no_flags() {
    let is_flag = |word: &str| {
        word == "-n"
            || word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    let files = Crate::all().into_iter().flat_map(|each| each.0.into_values());
    let mut found = String::new();
    for file in files.filter(|file| !file.path.starts_with(repository().join("crates/cli"))) {
        for line in fs::read_to_string(&file.path).unwrap().lines() {
            if line.split([' ', '"', '`', '(']).any(is_flag) {
                found += &format!("{}: {line}\n", file.path.display());
            }
        }
    }
    assert!(found.is_empty(), "{found}");
}

/// Hidden items cross the crates, and may change with any release.
#[test]
fn inner_dependencies_are_pinned() {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let inner: Vec<_> = manifest.lines().filter(|line| line.contains("{ path = ")).collect();
    let pin = format!("version = \"={}\"", env!("CARGO_PKG_VERSION"));
    assert!(inner.len() >= 7 && inner.iter().all(|line| line.contains(&pin)), "{inner:#?}");
}
