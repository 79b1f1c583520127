//! The readers of other people's files and output, on any text.
#![no_main]

use std::convert::Infallible;

use libfuzzer_sys::fuzz_target;
use minecart::check::{self, Comparer, Embedding, Run, Settings};

fuzz_target!(|noise: &str| {
    if let Some(found) = Embedding::find(noise) {
        assert!(found.with_map("/><\\\n\\--/\n").contains("/><"));
    }
    let mut comparer = Comparer::new(&"/>-<\\\n|/-+\\\n\\+>/|\n \\--/\n".parse().unwrap());
    comparer.feed(noise.as_bytes());
    comparer.finish();
    // A right solver passes, whatever it prints round its answers, unless that names a part.
    let titles = ["part", "answer", "result", "solution", "star"];
    if titles.iter().any(|title| noise.to_lowercase().contains(title)) {
        return;
    }
    let judgement = check::judge(Settings::default()).finish(|request| {
        let outcome = minecart::solve(&request.map).unwrap();
        let [first, last] = [outcome.part1(), outcome.part2()].map(Option::unwrap);
        Ok::<_, Infallible>(Run::printing(format!("{noise}\n{first}\n{noise}\n{last}\n{noise}")))
    });
    assert!(judgement.unwrap().failure.is_none());
});
