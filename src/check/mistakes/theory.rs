//! A guess at what one solver does wrong.

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use super::catalogue::{MISTAKES, Mistake};
use super::quirk::{Quirk, Quirks};

/// One way to make a mistake.
#[derive(Clone, Copy, Debug)]
pub struct Form {
    /// The mistake.
    pub mistake: &'static Mistake,
    /// What the solver does.
    pub symptom: &'static str,
    quirk: Quirk,
    per_thousand: u8,
}

impl Mistake {
    fn all_forms(&'static self) -> impl Iterator<Item = Form> {
        self.forms.iter().map(move |&(quirk, per_thousand, symptom)| Form {
            mistake: self,
            symptom,
            quirk,
            per_thousand,
        })
    }
}

impl PartialEq for Form {
    fn eq(&self, other: &Self) -> bool {
        self.quirk == other.quirk
    }
}

/// Forms of different mistakes, all made in one solver. With none, the solver is right.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Theory(Vec<Form>);

impl Theory {
    /// Its forms, the commonest mistake first.
    pub fn forms(&self) -> &[Form] {
        &self.0
    }

    /// The names of the mistakes in some theories, each once.
    pub fn names<'a>(theories: impl IntoIterator<Item = &'a Self>) -> Vec<&'static str> {
        let mut names = Vec::new();
        for form in theories.into_iter().flat_map(Self::forms) {
            if !names.contains(&form.mistake.name) {
                names.push(form.mistake.name);
            }
        }
        names
    }

    /// The names of its own mistakes, as one phrase.
    pub fn name(&self) -> String {
        Self::names([self]).join(" with ")
    }

    /// An estimate of the share of wrong answers that it is behind.
    pub fn likelihood(&self) -> f64 {
        self.0.iter().map(|form| f64::from(form.per_thousand) / 1_000.0).product()
    }

    /// All with this many forms, the likeliest first.
    pub(crate) fn all(size: usize) -> Vec<Self> {
        let mut theories = vec![Self::default()];
        for mistake in &MISTAKES {
            let open = theories.iter().filter(|theory| theory.0.len() < size);
            let longer = open.flat_map(|theory| {
                mistake.all_forms().map(|form| Self([&theory.0[..], &[form]].concat()))
            });
            theories.extend(longer.collect::<Vec<_>>());
        }
        theories.retain(|theory| theory.0.len() == size);
        theories.sort_by(|a, b| b.likelihood().total_cmp(&a.likelihood()));
        theories
    }

    pub(crate) fn without(&self, form: Form) -> Self {
        Self(self.0.iter().copied().filter(|&other| other != form).collect())
    }

    /// Whether the carts move differently, and not only the answer is printed differently.
    pub(crate) fn changes_the_run(&self) -> bool {
        self.quirks().of_the_run() != Quirks::default()
    }

    pub(super) fn quirks(&self) -> Quirks {
        self.0.iter().map(|form| form.quirk).collect()
    }
}

/// As the name of each mistake, with the index of its form. Those indices may change in a release.
impl Serialize for Theory {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let index = |form: &Form| form.mistake.all_forms().position(|other| other == *form);
        serializer.collect_seq(self.0.iter().map(|form| (form.mistake.name, index(form))))
    }
}

impl<'de> Deserialize<'de> for Theory {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let form = |(name, index): (String, usize)| {
            MISTAKES.iter().find(|mistake| mistake.name == name)?.all_forms().nth(index)
        };
        let forms: Option<_> = Vec::deserialize(deserializer)?.into_iter().map(form).collect();
        forms.map(Self).ok_or_else(|| de::Error::custom("unknown mistake"))
    }
}
