//! `--variant`, with its help and completions from the list of variants.

use clap::Command;
use clap::builder::TypedValueParser;
use supertoe::Variant;

use super::values::Suggesting;

/// The option's help: its `purpose`, then the list of variants.
pub fn help(purpose: &str) -> String {
    let lines =
        Variant::LIST.iter().flat_map(|listing| ["\n  ", listing.name, ": ", listing.summary]);
    [purpose].into_iter().chain(lines).collect()
}

/// Gives the commands in which the option has another meaning, or none, their own help for it.
pub fn describe_for_commands(cli: Command) -> Command {
    let option = cli.get_arguments().find(|option| option.get_id() == "variant").cloned();
    let option = option.expect("it is an option of every command").global(false);
    cli.mut_subcommands(|command| {
        let default = match command.get_name() {
            "grade" | "completions" | "man" => return command.arg(option.clone().hide(true)),
            "generate" => "free",
            "match" => "that of a program's protocol, or else ultimate",
            "engine" => "the protocol's own; under gomocup, START gives the size",
            "play" => "that of the moves or of a program's protocol; or else asked for, or free",
            _ => return command,
        };
        command.arg(option.clone().help(help(&format!("The variant to play [default: {default}]"))))
    })
}

/// Takes any variant, and offers the listed ones to a shell.
pub fn parser() -> impl TypedValueParser<Value = Variant> {
    let names = Variant::LIST.iter().map(|listing| listing.name);
    Suggesting::new(|name: &str| name.parse::<Variant>(), names)
}
