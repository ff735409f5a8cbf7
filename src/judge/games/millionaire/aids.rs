//! The skills of the three aids.

use std::rc::Rc;

use super::aid_use::{Aid, AidUse, CONTROL};
use super::bank::Bank;
use super::driver::GameDriver;
use super::skills::{AIDS_ONCE, AUDIENCE, FIFTY_FIFTY, PHONE, QUESTIONS};
use super::smoke_test::check_questions;
use crate::judge::games::exam::smoke_test::{self, ExtraLinePlace};
use crate::judge::games::exam::{Loss, SkillResult};
use crate::judge::text::excerpt::Excerpt;

pub fn examine(driver: &mut GameDriver) {
    let mut aids =
        Aids { bank: driver.varied_bank(), driver, are_renewed: true, any_has_helped: false };
    aids.check_for_extra_line();
    let renewal = aids.check_renewal();
    aids.are_renewed = renewal.is_ok();
    let fifty_fifty = aids.check_options_come_back().and_then(|()| aids.check_aid(Aid::FiftyFifty));
    let marks = [fifty_fifty, aids.check_aid(Aid::Phone), aids.check_audience()];
    let working =
        Aid::ALL.into_iter().zip(&marks).filter_map(|(aid, mark)| mark.is_ok().then_some(aid));
    let once = match &working.collect::<Vec<_>>()[..] {
        [] => marks[0].clone(),
        working => renewal.and_then(|()| aids.check_once_only(working)),
    };
    let mistake = (!aids.any_has_helped).then_some("none of the three aids gives any help");
    let skills = [FIFTY_FIFTY, PHONE, AUDIENCE, AIDS_ONCE];
    for (skill, mark) in skills.into_iter().zip(marks.into_iter().chain([once])) {
        driver.exam.mark(skill, mark.map_err(|loss| loss.likely(mistake)));
    }
}

struct Aids<'a, 'b, 'c> {
    driver: &'a mut GameDriver<'b, 'c>,
    bank: Bank,
    /// Whether the program gives the aids back in each new game. If not, each run can try an aid
    /// only once.
    are_renewed: bool,
    /// Whether any aid has given any help so far, right or wrong.
    any_has_helped: bool,
}

impl Aids<'_, '_, '_> {
    fn check_for_extra_line(&mut self) {
        let games = Aid::ALL.map(|aid| self.driver.game_to(1, &[aid.command()], &self.bank));
        let played = self.driver.play("aids", &self.bank, &games);
        let is_right = |output: &[u8]| {
            played.with_output(output).log.games.iter().all(|game| game.1.is_some())
        };
        if !is_right(&played.run.output) {
            let comes_after = |line: &str| Aid::ALL.map(Aid::command).contains(&line);
            let place = ExtraLinePlace { place: "after an aid", comes_after };
            smoke_test::finds_extra_line(self.driver.exam, &played.run, &[place], is_right);
        }
    }

    /// Plays a control game, and then `times` games that use `aid` at question `number`. Each game
    /// also uses the `earlier` aid at question 1.
    ///
    /// The games are all in one run, since a generator that is seeded by the clock would give the
    /// same numbers in runs that follow each other quickly.
    fn play_with_aid(
        &mut self,
        aid: Aid,
        number: usize,
        earlier: Option<Aid>,
        times: usize,
    ) -> Vec<AidUse> {
        let earlier = earlier.map(Aid::command);
        let game =
            |aids| [earlier.as_slice(), &self.driver.game_to(number, aids, &self.bank)].concat();
        let (mut games, command) = (vec![game(&[])], [aid.command()]);
        games.extend(vec![game(&command); if self.are_renewed { times } else { 1 }]);
        let played = Rc::new(self.driver.play(aid.command(), &self.bank, &games));
        let uses: Vec<AidUse> = (1..games.len())
            .map(|game| AidUse { aid, number, played: played.clone(), game })
            .collect();
        self.any_has_helped = self.any_has_helped || uses.iter().any(AidUse::gives_any_help);
        uses
    }

    /// An aid that helps in one game must help in some of the next games.
    fn check_renewal(&mut self) -> SkillResult {
        let tried = Aid::ALL.map(|aid| self.play_with_aid(aid, 2, None, 20));
        let helping = || tried.iter().filter(|uses| uses[0].helps());
        let spent: Vec<_> = helping().filter(|uses| !uses[1..].iter().any(AidUse::helps)).collect();
        let Some(uses) = spent.first() else { return Ok(()) };
        let expected = format!(
            "Each new game should have all three aids again. So \"{}\" should work in two games in \
            a row.",
            uses[0].aid.command()
        );
        let [first, second] = [0, 1].map(|index| uses[index].played.input_lines(uses[index].game));
        let loss = uses[1].loss(expected, "It gave no help in the second of them.");
        let are_all_spent = spent.len() == helping().count();
        let mistake = are_all_spent.then_some("the aids are not given back for a new game");
        Err(loss.with_input(Excerpt::of(first).and(second)).likely(mistake))
    }

    /// The options that "50" takes away must be there again at the next question, and when the same
    /// question comes in the next game.
    fn check_options_come_back(&mut self) -> SkillResult {
        if !self.driver.exam.passed(QUESTIONS) {
            return Ok(());
        }
        let plain = self.driver.game_to(3, &[], &self.bank);
        let aided = [&plain[..1], &[Aid::FiftyFifty.command()], &plain[1..]].concat();
        let played = self.driver.play("after-50", &self.bank, &[aided, plain]);
        let expected = "\"50\" should take two options away only once. The next question, and \
            every question of the next game, should have all four.";
        played
            .games()
            .try_for_each(|game| check_questions(&played, game))
            .map_err(|loss| Loss { expected: expected.into(), ..loss }.with_input(Excerpt::all()))
    }

    /// Tries `aid` at several questions. If the program picks by level, the first four questions
    /// have four different right letters.
    fn check_aid(&mut self, aid: Aid) -> SkillResult {
        let mut numbers = [1, 2, 3, 4, 9, self.driver.last_question].into_iter();
        numbers.try_for_each(|n| {
            self.play_with_aid(aid, n, None, 14).iter().try_for_each(AidUse::mark)
        })
    }

    /// By the handout's rule, the right answer gets 92% on average at questions 1 to 4, and 42% at
    /// questions 11 to 14. Each mean is taken over 24 polls, and is off by about 1 point. So a
    /// right program never comes near the bounds here.
    fn check_audience(&mut self) -> SkillResult {
        const LEAST_EARLY_SHARE: f64 = 40.0;
        const LEAST_DROP: f64 = 15.0;
        let (mut early, mut late) = (0.0, 0.0);
        for number in [1, 2, 3, 4, 11, 12, 13, 14] {
            let uses = self.play_with_aid(Aid::Audience, number, None, 6);
            uses.iter().try_for_each(AidUse::mark)?;
            let mean = uses.iter().filter_map(AidUse::right_share).sum::<f64>() / uses.len() as f64;
            *(if number <= 4 { &mut early } else { &mut late }) += mean / 4.0;
            if number <= 4 && mean < LEAST_EARLY_SHARE {
                let expected = "At the first questions nearly all of the audience knows the \
                    answer, so there should be most votes for the right answer.";
                let problem = format!(
                    "At question {number}, the right answer got {mean:.0}% on average. The output \
                    above is one of the polls behind that average."
                );
                return Err(uses[0].loss(expected, problem));
            }
            if number == 14 && early - late < LEAST_DROP {
                let expected = "The audience should know less as the questions get harder. The \
                    right answer should get about 92% at questions 1 to 4, and about 42% at \
                    questions 11 to 14.";
                let problem = format!(
                    "On average it got {early:.0}% at questions 1 to 4, and {late:.0}% at \
                    questions 11 to 14. The output above is one of the polls behind those averages."
                );
                return Err(uses[0].loss(expected, problem));
            }
        }
        Ok(())
    }

    /// After an aid is used at question 1, the same aid must be refused at question 2, and any
    /// other aid must still work there.
    fn check_once_only(&mut self, working: &[Aid]) -> SkillResult {
        let mut pairs =
            working.iter().flat_map(|&first| working.iter().map(move |&aid| (first, aid)));
        pairs.try_for_each(|(first, aid)| {
            let second_use = self.play_with_aid(aid, 2, Some(first), 1).remove(0);
            let [prize, usual] =
                [second_use.game, CONTROL].map(|game| second_use.played.announced_prize(game));
            let (should, problem) = match (aid == first, second_use.helps()) {
                (true, true) => ("refuse it the second time", "The aid helped again."),
                (false, false) => (
                    "give the second aid too, since it is still unused",
                    "The second aid gave no help.",
                ),
                _ if prize.is_some() && (prize == usual || self.driver.carries_prizes_over) => {
                    return Ok(());
                }
                _ => (
                    "then read the next line, and go on with the game",
                    "The game ended in another way than it does without the second aid.",
                ),
            };
            let expected = format!(
                "The player types \"{}\" at question 1 and \"{}\" at question 2. The program \
                should {should}.",
                first.command(),
                aid.command()
            );
            Err(second_use.loss(expected, problem))
        })
    }
}
