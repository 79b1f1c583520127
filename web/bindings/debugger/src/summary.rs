//! The library's report as plain data, which the page can lay out, store, and open scenes from.

use minecart::check::{Finding, MistakenRun, Report, Scene, Theory, Tone};
use minecart::{Board, Grid, Map};
use serde::Serialize;
use tsify::Tsify;
use wasm_bindgen::prelude::*;

use crate::judge::FailingRun;
use crate::{json, read};

/// The heading that stands for a crash in a list of carts.
const CRASHED: u32 = 4;

#[derive(Serialize, Tsify)]
pub struct Summary {
    #[tsify(type = r#""good" | "bad" | "unsure""#)]
    tone: Tone,
    headline: String,
    details: Vec<String>,
    findings: Vec<Card>,
    /// Only from the judge.
    pub failing_run: Option<FailingRun>,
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
    /// The exact text of its map. There is none if that is the open map.
    map: Option<String>,
    tick: String,
    cell: [u32; 2],
    /// How many crashes there are before that tick.
    earlier_crashes: usize,
    /// The scene as text. It is empty if it would show an answer.
    picture: String,
    /// The name of the run beside the true one, if there is one.
    beside: Option<&'static str>,
    /// The mistakes of that run, for an `OtherRun`.
    theory: Option<String>,
    /// Or else its carts in this tick, from the solver's log.
    logged: Option<Vec<u32>>,
}

impl Summary {
    pub fn of(report: Report, open_map: Option<&Map>) -> Self {
        let scene_info = |scene: Scene| SceneInfo {
            map: (open_map != Some(&scene.map)).then(|| Grid::from(&scene.map).to_string()),
            tick: scene.expected.tick().to_string(),
            cell: [scene.focus.x, scene.focus.y],
            earlier_crashes: scene
                .map
                .crashes()
                .take_while(|it| it.tick < scene.expected.tick())
                .count(),
            picture: scene.to_string(),
            beside: (scene.theory.is_some() || scene.actual.is_some()).then(|| scene.other_run()),
            theory: scene.theory.as_ref().map(json),
            logged: scene
                .actual
                .as_ref()
                .filter(|_| scene.theory.is_none())
                .map(|it| flat_carts(it, None)),
        };
        let card = |Finding { title, sentences, listing, scene, .. }: Finding| Card {
            title,
            sentences,
            listing,
            scene: scene.map(scene_info),
        };
        let Report { tone, headline, details, findings, .. } = report;
        let findings = findings.into_iter().map(card).collect();
        Self { tone, headline, details, findings, failing_run: None }
    }
}

/// The run of a solver with some mistakes, to play beside the true one.
#[wasm_bindgen]
pub struct OtherRun(MistakenRun);

#[wasm_bindgen]
impl OtherRun {
    #[wasm_bindgen(constructor)]
    pub fn new(map: &str, is_exact: bool, theory: &str) -> Result<OtherRun, JsError> {
        let theory: Theory = serde_json::from_str(theory)?;
        Ok(Self(MistakenRun::new(&read(map, is_exact)?, &theory)))
    }

    /// Nothing if the run is not known at this tick.
    pub fn carts_at(&mut self, tick: u64, first_crash: Option<u32>) -> Option<Vec<u32>> {
        Some(flat_carts(&self.0.board_at(tick)?, first_crash))
    }
}

/// X, Y, heading and number of each cart, and then of each crash of the tick. Those are numbered
/// from `first_crash`, or else all have the number 0.
fn flat_carts(board: &Board, first_crash: Option<u32>) -> Vec<u32> {
    let carts =
        board.carts().iter().map(|it| [it.position.x, it.position.y, it.heading as u32, it.id]);
    let crashes = (0..).zip(board.crashes()).map(|(index, it)| {
        [it.position.x, it.position.y, CRASHED, first_crash.map_or(0, |first| first + index)]
    });
    carts.chain(crashes).flatten().collect()
}
