//! `supertoe man`: one page that covers every command.

use std::io;

use anyhow::Context;
use clap_mangen::Man;
use clap_mangen::roff::{Roff, roman};

use crate::terminal::console;
use crate::terminal::failure::{Exit, Failure};

pub fn run(cli: clap::Command) -> Result<Exit, Failure> {
    console::print(&render(cli).context("can't lay out the manual page")?)?;
    Ok(Exit::Done)
}

fn render(cli: clap::Command) -> io::Result<Vec<u8>> {
    let mut page = Vec::new();
    let cli = cli.disable_help_subcommand(true);
    let main = Man::new(cli.clone());
    main.render_title(&mut page)?;
    main.render_name_section(&mut page)?;
    main.render_synopsis_section(&mut page)?;
    main.render_options_section(&mut page)?;

    for command in cli.get_subcommands() {
        let about = command.get_about().map(ToString::to_string).unwrap_or_default();
        let title = format!("SUPERTOE {}", command.get_name().to_uppercase());
        Roff::new().control("SH", [&*title]).text([roman(about)]).to_writer(&mut page)?;
        // The options go under the command's heading, in place of their own.
        let mut options = Vec::new();
        Man::new(command.clone().disable_help_flag(true)).render_options_section(&mut options)?;
        let lines = options.split_inclusive(|&byte| byte == b'\n');
        page.extend(lines.filter(|line| !line.starts_with(b".SH")).flatten());
    }

    let mut guide = Roff::new();
    let after_help = cli.get_after_help().map(ToString::to_string).unwrap_or_default();
    for line in after_help.lines().filter(|line| !line.is_empty()) {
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
