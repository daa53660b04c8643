use std::io::Write;

use anyhow::Result;

use crate::session::{Exit, Session};

/// Print the manual page
#[derive(clap::Args)]
#[command(after_help = "\
Examples:
  nq-sat man | man -l -
  nq-sat man -o ~/.local/share/man/man1/nq-sat.1")]
pub(crate) struct Man {}

impl Man {
    /// One page, with a section for each command.
    pub(super) fn run(self, whole: clap::Command, session: &Session) -> Result<Exit> {
        session.answer().is_valid_as(&[])?;
        let mut cli = whole.disable_help_subcommand(true);
        cli.build();
        let top = clap_mangen::Man::new(cli.clone());
        top.render_title(&mut session.answer())?;
        top.render_name_section(&mut session.answer())?;
        write_sections(&cli, ".SH", session)?;
        for command in cli.get_subcommands() {
            writeln!(session.answer(), ".SH \"NQ-SAT {}\"", command.get_name().to_uppercase())?;
            write_sections(command, ".SS", session)?;
        }
        Ok(Exit::Yes)
    }
}

fn write_sections(command: &clap::Command, heading: &str, session: &Session) -> Result<()> {
    let (page, mut text) = (clap_mangen::Man::new(command.clone()), Vec::new());
    page.render_synopsis_section(&mut text)?;
    page.render_description_section(&mut text)?;
    page.render_options_section(&mut text)?;
    session.answer().write_all(
        String::from_utf8(text)?.replace("\n.SH ", &format!("\n{heading} ")).as_bytes(),
    )?;
    // Unfilled, so that each example keeps its line.
    let examples = command.get_after_help().map(ToString::to_string).unwrap_or_default();
    Ok(writeln!(session.answer(), ".PP\n.nf\n{}\n.fi", examples.replace('-', "\\-"))?)
}
