//! The cases written for each rule and its edges. They are in `directed.txt`.

use crate::command::Command;
use crate::rule::{Rule, Scope};
use crate::script::Script;

/// Each case with the rule that it is for, the most basic rules first.
fn cases() -> impl Iterator<Item = (Rule, Vec<Command>)> {
    let sections = include_str!("directed.txt").split("\n[").skip(1);
    sections.flat_map(|section| {
        let (name, lines) = section.split_once(']').expect("a heading is closed");
        let rule = *Rule::ALL.iter().find(|rule| rule.name() == name).expect("it names a rule");
        let lines = lines.lines().filter(|line| !line.is_empty() && !line.starts_with('#'));
        lines.map(move |line| (rule, Command::parse_all(line).expect("a case is well-formed")))
    })
}

pub fn scripts(scope: Scope) -> Vec<(Rule, Script)> {
    let script = |(rule, commands): (Rule, Vec<Command>)| {
        Some((rule, Script::new(&commands, Scope { stage: rule.stage(), house: rule.is_house() })?))
    };
    cases().filter(|&(rule, _)| scope.includes(rule)).filter_map(script).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    fn script(rule: Rule, commands: &[Command], house: bool) -> Script {
        Script::new(commands, Scope { stage: rule.stage(), house }).unwrap()
    }

    #[test]
    fn every_rule_has_cases_in_its_order() {
        let mut rules = Vec::from_iter(cases().map(|(rule, _)| rule));
        rules.dedup();
        assert_eq!(rules, Rule::ALL);
    }

    #[test]
    fn a_case_is_sent_whole_and_calls_on_its_rule() {
        let mut flawed = Vec::new();
        for (rule, commands) in cases() {
            let script = script(rule, &commands, rule.is_house());
            if script.commands() != commands || !script.rules_until(commands.len()).contains(&rule)
            {
                flawed.push(format!("{rule:?}: {}", script.input.replace('\n', "; ")));
            }
        }
        assert!(flawed.is_empty(), "{flawed:#?}");
    }

    #[test]
    fn without_the_house_rules_their_cases_are_cut_short_or_loosened() {
        for (rule, commands) in cases().filter(|(rule, _)| rule.is_house()) {
            let fair = script(rule, &commands, false);
            let is_loose =
                !fair.is_whole || fair.expected.iter().any(|line| line.must_hold.is_some());
            assert!(fair.steps.len() < commands.len() || is_loose, "{rule:?}: {}", fair.input);
        }
    }
}
