//! The library's report as the page needs it: its text, and scenes that the player can open.

use minecart::check::{self, Finding, MistakenRun, Scene, Tone};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::json;
use crate::viewer::{Beside, Viewer};

#[derive(Serialize, Tsify)]
pub struct Summary {
    #[tsify(type = r#""good" | "bad" | "unsure""#)]
    tone: Tone,
    headline: String,
    details: Vec<String>,
    findings: Vec<Card>,
}

#[derive(Serialize, Tsify)]
pub struct Card {
    title: String,
    sentences: Vec<String>,
    listing: Option<String>,
    scene: Option<SceneInfo>,
}

#[derive(Serialize, Tsify)]
pub struct SceneInfo {
    /// The index of its finding.
    index: usize,
    tick: String,
    cell: [u32; 2],
    /// The scene as text. It is empty if it would show an answer.
    picture: String,
    /// What the run beside the true one is, if there is one.
    beside: Option<&'static str>,
}

#[wasm_bindgen]
pub struct Report(pub(crate) check::Report);

#[wasm_bindgen]
impl Report {
    pub fn summary(&self) -> String {
        let check::Report { tone, headline, details, findings, .. } = self.0.clone();
        let card = |(index, Finding { title, sentences, listing, scene, .. }): (usize, Finding)| {
            let scene = scene.map(|scene: Scene| SceneInfo {
                index,
                tick: scene.expected.tick().to_string(),
                cell: [scene.focus.x, scene.focus.y],
                picture: scene.to_string(),
                beside: (scene.theory.is_some() || scene.actual.is_some())
                    .then(|| scene.other_run()),
            });
            Card { title, sentences, listing, scene }
        };
        let findings = findings.into_iter().enumerate().map(card).collect();
        json(&Summary { tone, headline, details, findings })
    }

    pub fn open(&self, finding: usize) -> Option<Viewer> {
        let scene = self.0.findings.get(finding)?.scene.as_ref()?;
        let beside = match &scene.theory {
            Some(theory) => Some(Beside::Run(MistakenRun::new(&scene.map, theory).into())),
            None => scene.actual.clone().map(Beside::Log),
        };
        Some(Viewer::of(&scene.map, beside))
    }
}
