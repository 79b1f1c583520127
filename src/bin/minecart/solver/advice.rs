//! How the command gave a solver our maps, and which option helps if that did not work.

use minecart::check::{Trial, Verdict};

use super::Solver;
use super::obstacle::{self, Obstacle};

/// More names than this would not fit a line.
const NAMED_FILES: usize = 3;

impl Solver {
    pub fn how_it_got_our_maps(&self) -> String {
        let mut ways = vec!["on standard input".to_owned()];
        if self.takes_path {
            ways.push("as the path in its command".into());
        }
        let files = self.fed_files();
        if !files.is_empty() {
            let more = if files.len() > NAMED_FILES { " and others" } else { "" };
            ways.push(format!(
                "in place of {}{more}",
                files[..files.len().min(NAMED_FILES)].join(", ")
            ));
        }
        format!("It ran in a copy of your project, and got our maps {}.", ways.join(" and "))
    }

    /// For a solver that could not be judged. An option that was given is not advised again.
    pub fn advice(&self, failure: &Trial, more_time_may_help: bool) -> String {
        if let Some(advice) = failure.advice_for_silence() {
            return advice.into();
        }
        let name_the_file = |name: &str| {
            if self.has_input_name() {
                "Check that it opens the file whose name you gave us.".into()
            } else {
                format!(
                    "If it reads the map from a file, write --input-name {name} after the word judge."
                )
            }
        };
        match obstacle::find(failure, &self.copy.project, self.files.replaced().first()) {
            Some(Obstacle::MissingFile(path)) => {
                let name = self.name_of(&path);
                if path.is_absolute() && !self.copy.project.contains(&path) {
                    format!("It cannot find {name}. Save your input there, or change that path.")
                } else {
                    format!("It cannot find {name}. {}", name_the_file(&name))
                }
            }
            Some(Obstacle::BuiltIn(program)) => format!(
                "Your input, or its absolute path, is built into {}. Give us the command that \
                 builds your solver and then runs it, such as `cargo run`.",
                self.name_of(&program)
            ),
            Some(Obstacle::Download(source)) => format!(
                "{} has code to download an input, and we cannot change a download. Save your \
                 input in the project, and let the solver read that file.",
                self.name_of(&source)
            ),
            None if failure.verdict == Verdict::TimedOut && !more_time_may_help => {
                "If it waits or sleeps in each tick, remove that.".into()
            }
            None if failure.verdict == Verdict::TimedOut => {
                "If it only takes long to start, add --timeout SECONDS.".into()
            }
            None if self.takes_path => name_the_file("NAME"),
            None => format!(
                "If it takes the path of the input as an argument, write \"{{}}\" there. {}",
                name_the_file("NAME")
            ),
        }
    }
}
