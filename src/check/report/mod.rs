//! The results of `judge`, `diagnose` and `compare` in words.
//!
//! A report answers, in this order: is it right, what is wrong, how do I fix it, and how can I see
//! it. Its readers may be new to programming and to English, so it uses short, common words. A
//! front end only lays it out, and adds its own next steps, such as a command or a button.

mod compare;
mod diagnose;
mod judge;
mod scene;

use std::fmt;

use textwrap::Options;
use textwrap::WordSplitter::NoHyphenation;

pub use scene::Scene;

use super::mistakes::{Form, Theory};
use crate::outcome::Part;
use crate::words::printable;

/// The width of a terminal.
const WIDTH: usize = 80;
/// Stands before each line of a sentence or a scene.
const INDENT: &str = "  ";

/// What was found, in words. It prints as text for a terminal, and serialises as the command's JSON.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Report {
    /// What kind of news it is.
    pub tone: Tone,
    /// The verdict.
    pub headline: String,
    /// Sentences that add to the verdict.
    pub details: Vec<String>,
    /// The reasons and the advice, the most important first.
    pub findings: Vec<Finding>,
    /// The tick to watch in a player, and the cart to follow there.
    pub moment: Option<(u64, Option<u32>)>,
    json: serde_json::Value,
}

/// What kind of news a report is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Tone {
    /// It is right.
    Good,
    /// It is wrong.
    Bad,
    /// We could not tell.
    Unsure,
}

/// One paragraph of a report. Its parts are shown in this order.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Finding {
    /// Its first line.
    pub title: String,
    /// Each starts a new line.
    pub sentences: Vec<String>,
    /// Text whose layout matters, such as a map, a command or what the solver printed.
    pub listing: Option<String>,
    /// A tick to draw.
    pub scene: Option<Scene>,
}

/// What a report needs to know from the front end.
#[derive(Clone, Debug, Default)]
#[non_exhaustive]
pub struct Context {
    /// Whether to keep back the answers to the person's own input.
    pub no_spoilers: bool,
    /// The name of that input's file.
    pub input_name: Option<String>,
    /// If a solver could not be judged: what the front end advises, from how it ran the solver.
    pub advice: Option<String>,
    /// The files with small examples, if the solver could be judged only with our maps in them.
    pub replaced_examples: Vec<String>,
    /// The command that repeats a solver's failure, for the JSON.
    pub repeat: Option<String>,
}

impl Report {
    fn new(tone: Tone, headline: impl Into<String>, json: serde_json::Value) -> Self {
        let (headline, details, findings) = (headline.into(), Vec::new(), Vec::new());
        Self { tone, headline, details, findings, moment: None, json }
    }

    /// Adds a finding, and gives it to be filled in.
    pub fn add(&mut self, title: impl Into<String>) -> &mut Finding {
        self.findings.push(Finding { title: title.into(), ..Finding::default() });
        self.findings.last_mut().expect("one was just added")
    }

    /// Adds a finding for each mistake of a theory. `lead` introduces the first.
    fn add_theory(&mut self, lead: &str, theory: &Theory) {
        for (index, Form { mistake, symptom, .. }) in theory.forms().iter().enumerate() {
            let lead = if index == 0 { lead } else { "Also," };
            let (rule, fix) =
                (format!("The rule: {}", mistake.rule), format!("Fix: {}", mistake.fix));
            let is_repeated = self.findings.iter().any(|earlier| earlier.sentences.contains(&fix));
            let finding = self.add(format!("{lead} {symptom} ({}).", mistake.name));
            let same = vec!["The fix is the same as above.".into()];
            finding.sentences = if is_repeated { same } else { vec![rule, fix] };
        }
    }

    /// Adds a finding that shows a tick of the person's own input.
    fn add_scene(&mut self, title: String, mut scene: Scene, context: &Context) {
        scene.is_spoiler =
            context.no_spoilers && scene.map.solve().gives_answer_away(scene.expected.tick());
        let hidden = "We do not show that tick, because you would see an answer in it.";
        let finding =
            self.add(title).say(if scene.is_spoiler { hidden.into() } else { scene.caption() });
        finding.scene = Some(scene);
    }
}

impl Finding {
    /// Adds a sentence.
    pub fn say(&mut self, sentence: impl Into<String>) -> &mut Self {
        self.sentences.push(sentence.into());
        self
    }

    /// Sets the listing. Anybody's text may go there: what could steer a terminal is spelt out.
    pub fn list(&mut self, text: &str) -> &mut Self {
        let line = |line: &str| printable(&line.replace('\t', "    ")).into_owned() + "\n";
        self.listing = Some(text.lines().map(line).collect());
        self
    }
}

/// `part 1`, or `both parts`.
fn name_parts(parts: &[Part]) -> String {
    if let [part] = parts { format!("part {part}") } else { "both parts".into() }
}

impl fmt::Display for Report {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let wrap = |text: &str, margin: &str| {
            // A name or a path must stay in one piece.
            let options = Options::new(WIDTH).break_words(false).word_splitter(NoHyphenation);
            textwrap::fill(text, options.initial_indent(margin).subsequent_indent(margin))
        };
        let mut lines = vec![wrap(&self.headline, "")];
        lines.extend(self.details.iter().map(|detail| wrap(detail, "")));
        for Finding { title, sentences, listing, scene } in &self.findings {
            lines.extend([String::new(), wrap(title, "")]);
            lines.extend(sentences.iter().map(|sentence| wrap(sentence, INDENT)));
            // A listing has no indent, so that a map or a command can be copied as it is.
            lines.extend(listing.iter().flat_map(|text| text.lines()).map(String::from));
            let pictures = scene.as_ref().map(Scene::to_string).unwrap_or_default();
            lines.extend(pictures.lines().map(|line| format!("{INDENT}{}", line.trim_end())));
        }
        f.write_str(&lines.join("\n"))
    }
}

impl serde::Serialize for Report {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.json.serialize(serializer)
    }
}
