//! `minecart completions` and `minecart manual`, both made from the argument definitions.

use anyhow::Result;
use clap::Command;
use clap_complete::Shell;
use clap_mangen::Man;

use crate::io::Output;
use crate::status::Status;

#[derive(Debug, clap::Args)]
#[command(after_help = "Example:
  minecart completions bash > ~/.local/share/bash-completion/completions/minecart")]
pub struct CompletionsArgs {
    /// The shell that you use
    shell: Shell,
}

pub fn completions(args: &CompletionsArgs, mut command: Command) -> Result<Status> {
    let mut script = Vec::new();
    clap_complete::generate(args.shell, &mut command, "minecart", &mut script);
    let mut script = String::from_utf8(script)?;
    if args.shell == Shell::Zsh {
        script = first_word_is_map_or_subcommand(&script);
    }
    Output::print(script.trim_end())?;
    Ok(Status::Success)
}

/// The generated zsh script wants a map first and a subcommand second, where it is one or the other.
fn first_word_is_map_or_subcommand(script: &str) -> String {
    let lines = script.lines().filter(|line| !line.starts_with("'::maps -- "));
    let script = lines.collect::<Vec<_>>().join("\n").replace("$line[2]", "$line[1]");
    script.replacen(":_minecart_commands\"", ":{_minecart_commands; _files}\"", 1).replacen(
        "        case $line[1] in\n",
        "        case $line[1] in\n            (*[./]*) _files ;;\n",
        1,
    )
}

/// One page, with a section for each subcommand.
pub fn page(command: Command) -> Result<Status> {
    let mut command = command.disable_help_subcommand(true);
    command.build();
    let mut page = Vec::new();
    let top = Man::new(command.clone());
    for section in [
        Man::render_title,
        Man::render_name_section,
        Man::render_synopsis_section,
        Man::render_options_section,
    ] {
        section(&top, &mut page)?;
    }
    let mut page = String::from_utf8(page)?;
    let verbatim = |text: &str| text.replace('\\', r"\e").replace('-', r"\-");
    for subcommand in command.get_subcommands() {
        let help = subcommand.clone().term_width(72).render_help().to_string();
        page += &format!(
            ".SH \"MINECART {}\"\n.nf\n{}.fi\n",
            subcommand.get_name().to_uppercase(),
            verbatim(&help)
        );
    }
    page += &format!(".SH NOTES\n.nf\n{}\n.fi\n", verbatim(super::solve::EXAMPLES));
    Output::print(page.trim_end())?;
    Ok(Status::Success)
}
