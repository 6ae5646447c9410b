//! What validation found.

use crate::call::{list, text, Outcome};
use crate::{sys, Check, Engine, Group, Method, Reason, Result};

/// One bad point.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct InvalidPoint {
    /// From 0, within its section.
    pub index: u64,
    /// What is wrong with it.
    pub reason: Reason,
    /// A position in [`Report::sections`].
    pub section: usize,
    /// From 1, where the input has lines.
    pub line: Option<u64>,
}

impl InvalidPoint {
    pub(crate) fn copy_of(raw: &sys::pointmill_invalid_point) -> Result<Self> {
        Ok(Self {
            index: raw.index,
            reason: raw.reason.try_into()?,
            section: raw.section as usize,
            line: (raw.line != 0).then_some(raw.line),
        })
    }
}

/// Something wrong with a file's structure.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Problem {
    /// The check that found it.
    pub check: Check,
    /// What is wrong.
    pub message: String,
    /// Where, if it has one place.
    pub section: Option<String>,
    /// Within that section.
    pub index: Option<u64>,
}

/// One step of a ceremony.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Contribution {
    /// The participant's own text. It may hold escape codes, so print it with `{:?}`.
    pub name: String,
    /// The one that the participant published, in hex.
    pub hash: String,
    /// Whether its secret comes from a public random value.
    pub beacon: bool,
}

/// One entry of an Ethereum `deposit_data.json`.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Deposit {
    /// In hex.
    pub public_key: String,
    /// Such as `mainnet`, or the fork version in hex if it is unknown.
    pub network: String,
    /// 10^9 of these are one ether.
    pub amount_gwei: u64,
    /// With `0x`. None if the credentials name a BLS key.
    pub withdrawal_address: Option<String>,
}

/// One list of points in the input.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Section {
    /// Empty for a plain list.
    pub name: String,
    /// The group of its points.
    pub group: Group,
    /// Points, valid or not.
    pub count: u64,
    /// Bad points.
    pub invalid_count: u64,
    /// Points at infinity, allowed or not.
    pub infinity_count: u64,
}

/// The verdict on a file, or on a batch of points, signatures or proofs.
#[derive(Clone, Debug, PartialEq)]
#[must_use = "bad points are not an error: check `is_valid`"]
#[non_exhaustive]
pub struct Report {
    /// Points, valid or not.
    pub count: u64,
    /// Points at infinity, allowed or not.
    pub infinity_count: u64,
    /// Every bad point, in input order.
    pub invalid: Vec<InvalidPoint>,
    /// In input order.
    pub sections: Vec<Section>,
    /// What ran: `cuda`, `cpu-avx512ifma`, `cpu-avx2` or `scalar`.
    pub backend: String,
    /// The method that tested the most points.
    pub method: Method,
    /// log2 of the proven bound on the chance that `invalid` misses a point. Minus infinity if every
    /// test was exact.
    pub error_log2: f64,
    /// Those that ran, whether they passed or not.
    pub checks: Vec<Check>,
    /// Those that apply to this file, but did not run.
    pub not_checked: Vec<Check>,
    /// What is wrong with its structure.
    pub problems: Vec<Problem>,
    /// Sentences on what the verdict does not cover.
    pub notes: Vec<String>,
    /// Of a setup or key, in order.
    pub contributions: Vec<Contribution>,
    /// Of a deposit file.
    pub deposits: Vec<Deposit>,
}

impl Report {
    /// Whether no point is bad, and there is no problem.
    pub fn is_valid(&self) -> bool {
        self.invalid.is_empty() && self.problems.is_empty()
    }

    /// Copies the library's report.
    ///
    /// # Safety
    /// `raw` is as the library made it, in a call without `on_invalid`.
    pub(crate) unsafe fn copy_of(raw: &sys::pointmill_report) -> Result<Self> {
        // SAFETY: the report's lists and strings live as long as it does.
        unsafe {
            let section = |section: &sys::pointmill_section| {
                Ok(Section {
                    name: text(section.name),
                    group: text(section.group).parse()?,
                    count: section.count,
                    invalid_count: section.invalid_count,
                    infinity_count: section.infinity_count,
                })
            };
            let unless_empty = |string| Some(text(string)).filter(|text| !text.is_empty());
            let problem = |raw: &sys::pointmill_problem| {
                Ok(Problem {
                    check: raw.check.try_into()?,
                    message: text(raw.message),
                    section: unless_empty(raw.section),
                    index: raw.has_index.then_some(raw.index),
                })
            };
            let contribution = |raw: &sys::pointmill_contribution| Contribution {
                name: String::from_utf8_lossy(list(raw.name.data.cast(), raw.name.size)).into(),
                hash: text(raw.hash),
                beacon: raw.beacon,
            };
            let deposit = |raw: &sys::pointmill_deposit| Deposit {
                public_key: text(raw.public_key),
                network: text(raw.network),
                amount_gwei: raw.amount_gwei,
                withdrawal_address: unless_empty(raw.withdrawal_address),
            };
            let checks = |first, count| -> Result<_> {
                list::<u32>(first, count).iter().map(|&check| check.try_into()).collect()
            };
            let problems = list(raw.problems, raw.problem_count);
            let contributions = list(raw.contributions, raw.contribution_count);
            let invalid = list(raw.invalid, raw.listed_count);
            let sections = list(raw.sections, raw.section_count);
            Ok(Self {
                count: raw.count,
                infinity_count: raw.infinity_count,
                invalid: invalid.iter().map(InvalidPoint::copy_of).collect::<Result<_>>()?,
                sections: sections.iter().map(section).collect::<Result<_>>()?,
                backend: text(raw.backend),
                method: raw.method.try_into()?,
                error_log2: raw.error_log2,
                checks: checks(raw.checks, raw.check_count)?,
                not_checked: checks(raw.not_checked, raw.not_checked_count)?,
                problems: problems.iter().map(problem).collect::<Result<_>>()?,
                notes: list(raw.notes, raw.note_count).iter().map(|&note| text(note)).collect(),
                contributions: contributions.iter().map(contribution).collect(),
                deposits: list(raw.deposits, raw.deposit_count).iter().map(deposit).collect(),
            })
        }
    }
}

impl Outcome for Report {
    type Handle = sys::pointmill_report;

    unsafe fn own(raw: *mut Self::Handle, _: &Engine) -> Result<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let report = Self::copy_of(&*raw);
            sys::pointmill_report_free(raw);
            report
        }
    }
}
