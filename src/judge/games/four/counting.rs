//! The skills of counting a name's characters. Each skill has a list of numbers. Only the first
//! link of each number's chain is read, such as "11 is 6" for 11.

use std::collections::HashSet;

use super::cases::game_input;
use super::causes::{Answer, Causes};
use super::links::{self, Link};
use super::miscounts::KnownMiscounts;
use super::mistakes::{self, FIRST_COMMA, NEGATIVE_ZERO};
use super::numbers;
use super::rounds::PlayedRounds;
use super::skills::{COMMAS, LARGE_GROUPS, SMALL, ZERO, ZERO_GROUPS};
use crate::console::Grouped;
use crate::four::length::{LIMIT, PERFECT, length};
use crate::judge::games::exam::{Exam, Loss, Skill, SkillResult};

/// Marks the counting skills, and returns the program's miscounts. Returns `None` if the program
/// cannot count at all.
pub fn examine(exam: &mut Exam, seed: u64) -> Option<KnownMiscounts> {
    let [lists @ .., (_, with_commas)] = numbers::by_skill(seed);
    let all: Vec<i64> = lists.iter().flat_map(|(_, numbers)| numbers.clone()).collect();
    let typed: Vec<String> = all.iter().map(i64::to_string).collect();
    let has_last = |links: &[Link]| links.iter().any(|link| link.shows(all[all.len() - 1]));
    let all_in_one_game =
        PlayedRounds::play(exam, "all-numbers", game_input(&typed.join(" ")), has_last);

    let (miscounts, answers, miscounted, skills_with_gaps) = Default::default();
    let mut counting =
        Counting { exam, all_in_one_game, miscounts, answers, miscounted, skills_with_gaps };
    for (skill, numbers) in lists {
        let mark = counting.check_skill(skill, &numbers);
        let cannot_count = skill == SMALL && !counting.counts_english_names(mark.as_ref().err());
        counting.exam.mark(skill, mark);
        if cannot_count {
            return None;
        }
    }
    counting.name_causes();
    let (zero, commas) = (counting.check_zero(), counting.check_commas(&with_commas));
    counting.exam.mark(ZERO, zero);
    counting.exam.mark(COMMAS, commas);
    Some(counting.miscounts)
}

struct Counting<'a, 'b> {
    exam: &'a mut Exam<'b>,
    /// One game with all the numbers. A number that is right in this game needs no run of its own.
    /// Any other number gets its own run, so that a fault in playing again does not cost a counting
    /// skill.
    all_in_one_game: PlayedRounds,
    miscounts: KnownMiscounts,
    /// All the lengths that the program has given.
    answers: Vec<Answer>,
    /// Each skill that was lost by wrong lengths, and not by missing ones, with its numbers.
    miscounted: Vec<(Skill, Vec<i64>)>,
    /// How many skills were lost to a number that the program did not count at all.
    skills_with_gaps: usize,
}

impl Counting<'_, '_> {
    fn check_skill(&mut self, skill: Skill, numbers: &[i64]) -> SkillResult {
        let fair = self.fair_numbers(skill, numbers);
        let mark = self.check_lengths(skill, &fair);
        if fair.iter().any(|&n| self.miscounts.has_uncounted_part(n)) {
            self.skills_with_gaps += 1;
        }
        if mark.is_ok() {
            self.excuse_first_wrong(skill, numbers.iter().copied().filter(|n| !fair.contains(n)));
        }
        mark
    }

    /// The `numbers` without those that may be spoilt by a fault that has already cost a skill.
    ///
    /// A part that the program cannot count is taken for one such fault only if it has cost just
    /// one skill, and if most of the numbers remain to show that this skill works.
    fn fair_numbers(&self, skill: Skill, numbers: &[i64]) -> Vec<i64> {
        let mut numbers = numbers.to_vec();
        if skill == ZERO_GROUPS && !self.exam.passed(LARGE_GROUPS) {
            numbers.retain(|&n| n < i32::MAX.into());
        }
        let mut countable = numbers.clone();
        countable.retain(|&n| !self.miscounts.has_uncounted_part(n));
        let is_one_fault = self.skills_with_gaps == 1 && 2 * countable.len() > numbers.len();
        if is_one_fault { countable } else { numbers }
    }

    /// Tries the numbers that were left out of `skill`, so that the page can show one that is wrong.
    fn excuse_first_wrong(&mut self, skill: Skill, left_out: impl Iterator<Item = i64>) {
        for n in left_out {
            let counted = match links::find(&self.all_in_one_game.links, n, length(n)) {
                Some(_) => continue,
                None => PlayedRounds::ask(self.exam, n, &n.to_string()).length_of(n),
            };
            if counted != Some(length(n)) {
                return self.excuse(skill, n, counted);
            }
        }
    }

    /// If `skill` is passed, its page says that the program gets `n` wrong all the same.
    fn excuse(&mut self, skill: Skill, n: i64, counted: Option<i64>) {
        let outcome = counted.map_or("gives no length".into(), |counted| {
            format!("counts {counted}, and not {}", length(n))
        });
        self.exam.excuse(skill, format!("For {} the program {outcome}.", Grouped(n)));
    }

    /// Checks the length that the program gives for each of the `numbers`. A wrong length is
    /// excused if it follows from a miscount that has already cost a skill.
    fn check_lengths(&mut self, skill: Skill, numbers: &[i64]) -> SkillResult {
        let (mut mark, mut hangs, mut answers_all) = (Ok(()), 0, true);
        for &n in numbers {
            let in_game = &self.all_in_one_game.links;
            let mut accepted = self.miscounts.accepted_lengths(n).into_iter();
            if let Some(counted) = accepted.find(|&own| links::find(in_game, n, own).is_some()) {
                self.record(skill, n, counted);
                continue;
            }
            // Once the skill is lost, a number gets its own run only if that can show a new
            // miscount.
            if mark.is_err() && (self.miscounts.knows_every_part(n) || hangs > 1) {
                let link = in_game.iter().rfind(|link| link.number == n && link.length.is_some());
                self.answers.extend(link.and_then(|link| Some((n, link.length?))));
                continue;
            }
            let round = PlayedRounds::ask(self.exam, n, &n.to_string());
            let counted = round.length_of(n);
            // A missing link for 4 is charged to "the chain", and one for the limit to "the range".
            let may_be_missing = n == PERFECT || n == LIMIT;
            if !counted.map_or(may_be_missing, |counted| self.miscounts.explains(n, counted)) {
                mark = mark.and_then(|()| Err(round.bad_link_loss(n)));
            }
            match counted {
                Some(counted) => self.record(skill, n, counted),
                None if n == LIMIT => self.excuse(skill, n, None),
                None => {
                    if !may_be_missing {
                        self.miscounts.learn_that_no_length_came(n);
                    }
                    hangs += usize::from(round.run.was_stopped());
                    let misread = round.length_of_reading(n);
                    answers_all &= misread.is_some() || may_be_missing;
                    self.answers.extend(misread.map(|counted| (n, counted)));
                }
            }
        }
        if mark.is_err() && answers_all {
            self.miscounted.push((skill, numbers.to_vec()));
        }
        mark
    }

    fn name_causes(&mut self) {
        let mut causes = Causes::behind(&self.answers, &self.miscounts);
        for (skill, numbers) in &self.miscounted {
            self.exam.name_cause(*skill, causes.take(numbers));
        }
    }

    /// Learns from the length that the program gave for `n`.
    fn record(&mut self, skill: Skill, n: i64, counted: i64) {
        self.miscounts.learn(n, counted);
        self.answers.push((n, counted));
        if counted != length(n) {
            self.excuse(skill, n, Some(counted));
        }
    }

    /// Whether over a third of the lengths of 1 to 19 are right. If not, and the lengths are not
    /// all the same, this requests a manual review. The program may count in another language, or
    /// the judge may be reading the wrong numbers. `loss` is for the first wrong length.
    fn counts_english_names(&mut self, loss: Option<&Loss>) -> bool {
        let answered = || (1..20).filter(|&n| self.miscounts.knows_every_part(n));
        let right = answered().filter(|&n| self.miscounts.length(n) == length(n)).count();
        let lengths: HashSet<i64> = answered().map(|n| self.miscounts.length(n)).collect();
        if let Some(loss) = loss.filter(|_| right <= 6 && lengths.len() > 1) {
            let reason = "what it prints after a number is not the length of its English name";
            self.exam.request_review(reason, loss);
        }
        right > 6
    }

    fn check_zero(&mut self) -> SkillResult {
        ["0", "-0"].into_iter().try_for_each(|typed| {
            let round = PlayedRounds::ask(self.exam, 0, typed);
            let mistake = match links::answer(&round.links, 0) {
                Some(Link { length: Some(counted), .. }) if counted != length(0) => {
                    mistakes::is_negative_zero(typed, counted).then_some(NEGATIVE_ZERO)
                }
                Some(link) if link.has_minus => {
                    (typed == "-0").then_some("the minus of -0 is printed back")
                }
                Some(_) => return Ok(()),
                None => None,
            };
            Err(round.bad_link_loss(0).likely(mistake))
        })
    }

    /// Types each of the `numbers` with commas. A number that the program also gets wrong without
    /// commas is ignored. If the program gets every number wrong in both forms, the skill is lost.
    fn check_commas(&mut self, numbers: &[i64]) -> SkillResult {
        // One fault may spoil all of these few numbers, so there is a spare one.
        let are_spoilt = numbers.iter().all(|&n| self.miscounts.has_uncounted_part(n));
        let spare = (are_spoilt && self.skills_with_gaps == 1).then_some(1_002_003);
        // For each number that is not ignored, the mistake that its answer points to.
        let (mut mark, mut pointers, mut uncounted) = (Ok(()), Vec::new(), Vec::new());
        for n in numbers.iter().copied().chain(spare) {
            let typed = Grouped(n).to_string();
            let round = PlayedRounds::ask(self.exam, n, &typed);
            let has_accepted_length = |round: &PlayedRounds| {
                round.length_of(n).is_some_and(|l| self.miscounts.explains(n, l))
            };
            let links = || round.links.iter().filter(|link| link.length.is_some());
            let mut loss = round.bad_link_loss(n);
            if has_accepted_length(&round) {
                if links().any(|link| link.shows(n) && link.is_grouped) {
                    pointers.push(None);
                    continue;
                }
                let mistake = "commas are read, but not printed between groups of three digits";
                pointers.push(links().any(|link| link.shows(n)).then_some(mistake));
            } else if has_accepted_length(&PlayedRounds::ask(self.exam, n, &n.to_string())) {
                loss.problem +=
                    " The program does answer the same number when it is typed without commas.";
                let is_cut =
                    links().any(|link| mistakes::is_cut_at_first_comma(&typed, link.number));
                pointers.push(is_cut.then_some(FIRST_COMMA));
            } else {
                uncounted.push(loss);
                continue;
            }
            mark = mark.and(Err(loss));
        }
        let Some(&first) = pointers.first() else { return Err(uncounted.remove(0)) };
        let mistake = first.filter(|_| pointers.iter().all(|&other| other == first));
        mark.map_err(|loss| loss.likely(mistake))
    }
}
