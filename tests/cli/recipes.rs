//! Runs the shell scripts of docs/recipes.md, in order and in one folder.

use std::env;
use std::path::Path;

use assert_cmd::Command;

use crate::support::BINARY;

/// Programs that some recipes need. Without one, its recipes are passed over unless
/// `SUPERTOE_TEST_ALL_RECIPES` is set, as it is in CI.
const OPTIONAL: [&str; 2] = ["jq", "parallel"];

#[test]
fn every_recipe_succeeds_and_prints_what_follows_it() {
    let folder = tempfile::tempdir().unwrap();
    let path =
        format!("{}:{}", Path::new(BINARY).parent().unwrap().display(), env::var("PATH").unwrap());
    let is_installed = |program| Command::new(program).arg("--version").ok().is_ok();
    let wants_all = env::var_os("SUPERTOE_TEST_ALL_RECIPES").is_some();
    let missing: Vec<_> =
        OPTIONAL.into_iter().filter(|&name| !wants_all && !is_installed(name)).collect();

    let blocks: Vec<_> =
        include_str!("../../docs/recipes.md").split("```").skip(1).step_by(2).collect();
    let mut ran = 0;
    for (index, block) in blocks.iter().enumerate() {
        let Some(script) = block.strip_prefix("sh\n") else { continue };
        if missing.iter().any(|program| script.contains(program)) {
            continue;
        }
        let expected = blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n"));
        let mut bash = Command::new("bash");
        bash.args(["-euo", "pipefail", "-c", script]).current_dir(&folder).env("PATH", &path);
        bash.assert()
            .append_context("recipe", script)
            .success()
            .stdout(expected.unwrap_or_default());
        ran += 1;
    }
    assert!(ran >= 4, "only {ran} recipes were found");
}
