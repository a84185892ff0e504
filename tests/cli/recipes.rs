//! Runs the shell scripts of docs/recipes.md, in order and in one folder.

use crate::support::{shell, tests_all};

/// What some recipes need, and a command that succeeds if it is there.
const OPTIONAL: [(&str, &str); 2] = [("jq", "command -v jq"), ("parallel", "command -v parallel")];

#[test]
fn every_recipe_succeeds_and_prints_what_follows_it() {
    let folder = tempfile::tempdir().unwrap();
    let lacks =
        |probe| !tests_all() && !shell("bash", &folder, probe).get_output().status.success();
    let missing: Vec<_> = OPTIONAL.into_iter().filter(|it| lacks(it.1)).map(|it| it.0).collect();
    let blocks: Vec<_> =
        include_str!("../../docs/recipes.md").split("```").skip(1).step_by(2).collect();
    let mut ran = 0;
    for (index, block) in blocks.iter().enumerate() {
        let Some(script) = block.strip_prefix("sh\n") else { continue };
        if missing.iter().any(|program| script.contains(program)) {
            continue;
        }
        let expected = blocks.get(index + 1).and_then(|next| next.strip_prefix("text\n"));
        shell("bash", &folder, &format!("set -euo pipefail\n{script}"))
            .append_context("recipe", script)
            .success()
            .stdout(expected.unwrap_or_default());
        ran += 1;
    }
    // Each optional program is called by one recipe.
    assert!(ran + missing.len() >= 7, "only {ran} recipes were run");
}
