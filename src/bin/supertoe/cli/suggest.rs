//! The command that a mistyped word was meant to be.

use std::path::Path;

use supertoe::{Square, Variant, escape};

/// A hint that names every command, for a `word` of letters that is no square, variant or file.
pub fn all_commands(cli: &clap::Command, word: &str) -> Option<String> {
    let word = word.split_whitespace().next()?;
    let is_known = word.parse::<Square>().is_ok() || word.parse::<Variant>().is_ok();
    let is_word =
        word.len() > 2 && word.chars().all(|letter| letter.is_alphabetic() || letter == '-');
    let names: Vec<_> = cli.get_subcommands().map(clap::Command::get_name).collect();
    (is_word && !is_known && !Path::new(word).is_file())
        .then(|| format!("the commands are {}; see `supertoe --help`", names.join(", ")))
}

/// The message for a `word` that is no command and no file, but starts a command or differs from
/// one by a slip of the fingers.
pub fn mistyped_command(mut cli: clap::Command, word: &str) -> Option<String> {
    cli.build();
    if word.len() < 3
        || word.starts_with('-')
        || cli.find_subcommand(word).is_some()
        || Path::new(word).is_file()
    {
        return None;
    }
    let lower_case = word.to_lowercase();
    let names = cli.get_subcommands().map(clap::Command::get_name).chain(["version"]);
    let (_, name) = names
        .map(|name| (strsim::damerau_levenshtein(&lower_case, name), name))
        .filter(|&(distance, name)| distance <= name.len() / 3 || name.starts_with(&lower_case))
        .min()?;
    let dashes = if name == "version" { "--" } else { "" };
    let word = escape::controls(word);
    Some(format!("unknown command `{word}`: did you mean `supertoe {dashes}{name}`?"))
}
