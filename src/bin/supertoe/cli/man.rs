//! `supertoe man`: one page that covers every command.

use std::io::{self, Write};

use anyhow::Context;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use super::help::{ENDING, GUIDE};
use super::options::variant;
use crate::system::terminal::{Exit, Failure, console};

pub fn run(cli: clap::Command) -> Result<Exit, Failure> {
    console::print(&render(cli).context("can't lay out the manual page")?)?;
    Ok(Exit::Done)
}

fn render(cli: clap::Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let mut cli = variant::describe_for_commands(cli).disable_help_subcommand(true);
    cli.build();
    // The fields are the name, the section, the date, the source and the manual. A build has no
    // date, and only quotes keep an empty field's place.
    let version = cli.get_version().unwrap_or_default();
    writeln!(page, r#".TH SUPERTOE 1 "" "supertoe {version}" "User Commands""#)?;
    let main = Man::new(cli.clone());
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    main.render_options_section(&mut page)?;

    for command in cli.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let title = format!("SUPERTOE {}", command.get_name().to_uppercase());
        Roff::new().control("SH", [&*title]).text([roman(about)]).to_writer(&mut page)?;
        // The options go under the command's heading, in place of their own.
        let mut options = Vec::new();
        let is_own = |argument: &&clap::Arg| {
            !argument.is_global_set() && !argument.is_hide_set() && argument.get_id() != "help"
        };
        let own = clap::Command::new(title).args(command.get_arguments().filter(is_own).cloned());
        // Options can require a group, which must then be there.
        let is_among_own = |id: &clap::Id| own.get_arguments().any(|it| it.get_id() == id);
        let groups = command.get_groups().filter(|group| group.get_args().all(is_among_own));
        let own = own.clone().groups(groups.cloned());
        Man::new(own.disable_help_flag(true)).render_options_section(&mut options)?;
        let lines = options.split_inclusive(|&byte| byte == b'\n');
        page.extend(lines.filter(|line| !line.starts_with(b".SH")).flatten());
    }

    let mut guide = Roff::new();
    for line in GUIDE.lines().chain(ENDING.lines()).filter(|line| !line.is_empty()) {
        if let Some(text) = line.strip_prefix("  ") {
            guide.text([roman(text)])
        } else {
            let title = line.trim_end_matches(':').to_uppercase();
            guide.control("SH", [&*title]).control("nf", [])
        };
    }
    guide.to_writer(&mut page)?;
    Ok(page)
}
