//! Rules of the design that the compiler does not hold us to.

use std::collections::{BTreeMap, BTreeSet};
use std::fs;
use std::path::{Path, PathBuf};

use regex_lite::Regex;

use crate::support::repository;

fn rust_files(folder: &Path) -> Vec<PathBuf> {
    let mut files = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            files.extend(rust_files(&path));
        } else if path.extension().is_some_and(|extension| extension == "rs") {
            files.push(path);
        }
    }
    files
}

#[test]
fn libraries_name_no_flags() {
    let is_flag = |word: &str| {
        word == "-n"
            || word.strip_prefix("--").is_some_and(|name| name.starts_with(char::is_lowercase))
    };
    let mut files = rust_files(&repository().join("crates"));
    files.retain(|file| !file.starts_with(repository().join("crates/cli")));
    assert!(files.iter().any(|file| file.ends_with("run/src/sat/blocking.rs")));
    let mut found = String::new();
    for file in files {
        for line in fs::read_to_string(&file).unwrap().lines() {
            if line.split([' ', '"', '`', '(']).any(is_flag) {
                found += &format!("{}: {line}\n", file.display());
            }
        }
    }
    assert!(found.is_empty(), "{found}");
}

/// The inner crates are no interface, and may change with any release.
#[test]
fn inner_dependencies_are_pinned() {
    let manifest = fs::read_to_string(repository().join("Cargo.toml")).unwrap();
    let inner: Vec<_> = manifest.lines().filter(|line| line.contains("{ path = ")).collect();
    let pin = format!("version = \"={}\"", env!("CARGO_PKG_VERSION"));
    assert!(inner.len() >= 7 && inner.iter().all(|line| line.contains(&pin)), "{inner:#?}");
}

/// The source files of one crate, each by its module path, without comments, strings and tests.
struct Crate(BTreeMap<Vec<String>, String>);

impl Crate {
    fn of(root: &Path) -> Self {
        let noise =
            Regex::new(r##"(?s)//[^\n]*|'\\?"'|r#".*?"#|"(\\.|[^"\\])*"|#\[cfg\(test\)\]\n.*"##)
                .unwrap();
        let module = |file: PathBuf| {
            let path = file.strip_prefix(root).unwrap().with_extension("");
            let mut path = Vec::from_iter(path.iter().map(|it| it.to_str().unwrap().to_owned()));
            path.retain(|it| !["mod", "lib", "main"].contains(&it.as_str()));
            (path, noise.replace_all(&fs::read_to_string(&file).unwrap(), " ").into_owned())
        };
        Self(rust_files(root).into_iter().map(module).collect())
    }

    /// The paths of a module's `use` lines. rustfmt leaves them one level of braces.
    fn imports(&self, module: &[String]) -> Vec<String> {
        let mut paths = Vec::new();
        for statement in self.0[module].split(';') {
            let Some((_, path)) = statement.split_once("use ") else { continue };
            let (start, names) = path.split_once('{').unwrap_or(("", path));
            paths.extend(names.split([',', '}']).map(|name| format!("{start}{}", name.trim())));
        }
        paths
    }

    /// The module that defines what a path names, through any re-exports.
    fn definer(&self, from: &[String], path: &str, depth: usize) -> Option<Vec<String>> {
        let (mut module, mut words) = (from.to_vec(), path.split("::"));
        while let Some(word) = words.next() {
            let child = [&module[..], &[word.to_owned()]].concat();
            match word {
                "crate" => module.clear(),
                "super" => drop(module.pop()),
                "self" => {}
                _ if self.0.contains_key(&child) && words.clone().next().is_some() => {
                    module = child
                }
                _ => {
                    let text = self.0.get(&module)?;
                    let kinds = ["fn", "struct", "enum", "trait", "type", "const"];
                    let defines = |line: &str| {
                        let words = Vec::from_iter(line.split([' ', '<', '(', ':', ';']).take(6));
                        words.windows(2).any(|it| kinds.contains(&it[0]) && it[1] == word)
                    };
                    if text.lines().filter(|line| !line.starts_with(' ')).any(defines) {
                        return Some(module);
                    }
                    let import = self
                        .imports(&module)
                        .into_iter()
                        .find(|it| it.ends_with(&format!("::{word}")))?;
                    let path = words.fold(import, |path, word| format!("{path}::{word}"));
                    return self.definer(&module, &path, depth.checked_sub(1)?);
                }
            }
        }
        None
    }

    /// The other modules whose items a module's code names. A mere re-export is no use.
    fn used_by(&self, module: &[String]) -> BTreeSet<Vec<String>> {
        let code =
            Regex::new(r"\buse [^;]*;").unwrap().replace_all(&self.0[module], "").into_owned();
        let paths =
            BTreeSet::from_iter(code.split(|it: char| !it.is_alphanumeric() && !"_:".contains(it)));
        let imports = self.imports(module);
        let may_be_foreign = |path: &&str| {
            let first = path.split("::").next().unwrap_or_default().trim_end_matches(':');
            path.contains("::") || imports.iter().any(|it| it.ends_with(&format!("::{first}")))
        };
        let used = paths
            .into_iter()
            .filter(may_be_foreign)
            .filter_map(|path| self.definer(module, path, 5));
        used.filter(|other| other != module).collect()
    }
}

#[test]
fn no_files_import_each_other_in_a_circle() {
    for entry in fs::read_dir(repository().join("crates")).unwrap() {
        let folder = entry.unwrap().path();
        let root = if folder.ends_with("cli") { folder } else { folder.join("src") };
        if !root.is_dir() {
            continue;
        }
        let sources = Crate::of(&root);
        let mut uses =
            BTreeMap::from_iter(sources.0.keys().map(|it| (it.clone(), sources.used_by(it))));
        assert!(uses.values().any(|used| !used.is_empty()), "{root:?}");
        // Files that use no file which is left are peeled off. Only a circle, and its users, can remain.
        while let Some(leaf) =
            uses.keys().find(|it| uses[*it].iter().all(|used| !uses.contains_key(used)))
        {
            uses.remove(&leaf.clone());
        }
        assert!(uses.is_empty(), "{root:?}: {uses:?}");
    }
}
