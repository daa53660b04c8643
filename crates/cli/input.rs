//! Files that the user names, with `-` for standard input.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail, ensure};
use nq_sat_api::audit::PLAIN_MAP;
use nq_sat_api::read::{Form, is_address, load_text};
use nq_sat_api::{Input, ReadOptions};

use crate::session::Session;
use crate::{message, slips};

pub(crate) fn read(path: &Path, session: &Session) -> Result<Input> {
    read_with(path, session, |name, file, length| Ok(Input::new(name, load_text(file, length)?)))
}

pub(crate) fn read_formula(path: &Path, session: &Session) -> Result<Input> {
    read_with(path, session, Input::of_formula)
}

/// The word `plain` may stand in place of its file.
pub(crate) fn read_map(path: &Path, session: &Session) -> Result<Input> {
    if path == PLAIN_MAP && !path.is_file() {
        return Ok(Input::new("--map", PLAIN_MAP));
    }
    read(path, session)
}

/// The map of an encoder at each size, which stands in its name as `{n}`.
pub(crate) fn read_maps(
    path: &Path,
    sizes: &BTreeSet<u32>,
    session: &Session,
) -> Result<BTreeMap<u32, Input>> {
    let Some(name) = path.to_str().filter(|name| name.contains("{n}")) else {
        let map = read_map(path, session)?;
        ensure!(
            sizes.len() == 1 || path == PLAIN_MAP,
            "a map is for one size; write {{n}} in its name for the size, as in --map 'mine-{{n}}.map'"
        );
        return Ok(sizes.iter().map(|&n| (n, map.clone())).collect());
    };
    let of_size = |n: u32| read(Path::new(&name.replace("{n}", &n.to_string())), session);
    sizes.iter().map(|&n| Ok((n, of_size(n)?))).collect()
}

/// The address of a region puzzle may stand in place of its file.
pub(crate) fn read_puzzle(path: &Path, session: &Session) -> Result<Input> {
    match path.to_str().filter(|text| is_address(text) && !path.exists()) {
        Some(address) => Ok(Input::new("the address", address)),
        None => read(path, session),
    }
}

/// A list of columns may stand in place of its file.
pub(crate) fn read_board(
    path: &Path,
    options: &mut ReadOptions,
    session: &Session,
) -> Result<Input> {
    let is_list = |text: &&str| text.chars().all(|it| it.is_ascii_digit() || "[(, )]".contains(it));
    match path.to_str().filter(is_list).filter(|_| !path.exists()) {
        Some(list) => {
            // Two numbers would else be a square.
            if list.contains([',', ' ']) {
                options.form = Form::named("list");
            }
            Ok(Input::new("--start", list))
        }
        None => read(path, session),
    }
}

pub(crate) fn read_header_or_formula(path: &Path, session: &Session) -> Result<Input> {
    read_with(path, session, Input::of_header_or_formula)
}

fn read_with(
    path: &Path,
    session: &Session,
    load: impl FnOnce(String, Box<dyn Read>, Option<u64>) -> io::Result<Input>,
) -> Result<Input> {
    session.add_input(path)?;
    let name = if path == "-" { "standard input".into() } else { path.to_string_lossy() };
    let name = message::inert(&name);
    open(path).and_then(|(file, length)| Ok(load(name.clone(), file, length)?)).context(name)
}

fn open(path: &Path) -> Result<(Box<dyn Read>, Option<u64>)> {
    if path == "-" {
        return Ok((Box::new(io::stdin()), None));
    }
    let file = File::open(path).map_err(|error| {
        let is_missing = error.kind() == io::ErrorKind::NotFound;
        match path.to_str().and_then(slips::for_missing_file) {
            Some(advice) if is_missing => anyhow!("there is no such file; {advice}"),
            _ => error.into(),
        }
    })?;
    let metadata = file.metadata()?;
    if metadata.is_dir() {
        bail!("this is a directory, not a file");
    }
    Ok((Box::new(file), metadata.is_file().then_some(metadata.len())))
}
