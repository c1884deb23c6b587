//! The JSON and the exit status of each verb, on maps small enough to work out by hand.

use serde_json::json;

use super::*;

#[track_caller]
fn assert_answer(line: &str, map: &str, status: i32, fields: serde_json::Value) {
    let ran = run(&format!("{line} --json"), map);
    assert_eq!((ran.status, run(line, map).status), (status, status), "{ran:?}");
    for (name, value) in fields.as_object().unwrap() {
        assert_eq!(ran.json().get(name), Some(value), "{name} in {}", ran.out);
    }
}

#[test]
fn escape() {
    let (hall, route) = ("*..@.E", json!([[0, 3], [0, 4], [0, 5]]));
    let escaped = json!({ "escaped": true, "time": 2, "route": route, "slack": 3, "tightest": [0, 3], "reason": null });
    assert_answer("escape", hall, 0, escaped);
    assert_answer("escape --depart 1.5 --margin 1", hall, 0, json!({ "time": 3.5, "slack": 0.5 }));
    assert_answer("escape --depart 0.1", hall, 0, json!({ "time": 2.1 }));
    assert_answer(
        "escape",
        "@",
        0,
        json!({ "time": 1, "route": [[0, 0]], "slack": null, "tightest": null }),
    );
    assert_answer(
        "escape",
        "@#E",
        1,
        json!({ "escaped": false, "time": null, "route": null, "reason": "walled-in" }),
    );
    let cut_off =
        json!({ "reason": "cut-off", "cut_off": { "cell": [0, 2], "time": 2, "deadline": 0 } });
    assert_answer("escape", "@.E.*", 1, cut_off);
}

#[test]
fn deadline() {
    assert_answer(
        "deadline",
        "@.E....*",
        0,
        json!({ "status": "leave-before", "deadline": 3, "limit": [0, 2] }),
    );
    assert_answer(
        "deadline --margin 4",
        "@.E....*",
        1,
        json!({ "status": "too-late", "deadline": -1 }),
    );
    assert_answer(
        "deadline",
        "@E#*",
        0,
        json!({ "status": "never-cut-off", "deadline": null, "limit": null }),
    );
    let statuses = json!([["no-way-out", "no-way-out", "leave-before", "too-late"]]);
    assert_answer(
        "deadline --all",
        "@#E*",
        1,
        json!({ "deadlines": [[null, null, 1, 0]], "statuses": statuses }),
    );
}

#[test]
fn meet() {
    let route = json!([[0, 0], [0, 1], [0, 2], [0, 3], [0, 4]]);
    assert_answer(
        "meet",
        "LXXXL",
        0,
        json!({ "met": true, "time": 2, "pass": [0, 2], "route": route }),
    );
    assert_answer(
        "meet",
        "L.LXL",
        0,
        json!({ "time": 1, "pass": [0, 3], "route": [[0, 2], [0, 3], [0, 4]] }),
    );
    assert_answer("meet", "L.L", 0, json!({ "time": 0 }));
    assert_answer(
        "meet",
        "L#L",
        1,
        json!({ "met": false, "time": null, "pass": null, "route": null }),
    );
}

#[test]
fn spread() {
    assert_answer("spread", "*@#.", 0, json!({ "times": [[0, 1, null, null]] }));
    assert_answer("spread", ".*", 0, json!({ "times": [[1, 0]] }));
    assert_answer("spread", "LXXX.", 0, json!({ "times": [[0, 1, 2, 1, 0]] }));
}

#[test]
fn a_case_of_a_judges_input_keeps_its_problems_rules() {
    assert_answer(
        "escape --problem BOJ5427 --case 2",
        "2\n1 1\n@\n3 3\n###\n#@.\n###\n",
        0,
        json!({ "time": 2 }),
    );
    assert_answer(
        "spread --problem boj3055",
        "1 4\n*D.S\n",
        0,
        json!({ "times": [[0, null, null, null]] }),
    );
    assert_answer("meet --problem boj14868", "4 2\n1 1\n1 4\n", 0, json!({ "time": 1 }));
}

#[test]
fn every_command_has_an_example_and_is_completed() {
    let (help, script) = (run("--help", "").out, run("completions bash", "").out);
    let listed = help.split("Commands:\n").nth(1).unwrap().split("\n\n").next().unwrap();
    let names = listed.lines().filter_map(|line| line.strip_prefix("  ")?.split(' ').next());
    let names: Vec<_> = names.filter(|name| !["", "help"].contains(name)).collect();
    assert!(names.len() >= 12, "{names:?}");
    for name in names {
        let help = run(&format!("{name} --help"), "").out;
        let examples = help.split_once("\nExample").map_or("", |(_, rest)| rest);
        assert!(examples.contains(&format!("gridfront {name}")), "{help}");
        assert!(script.contains(&format!("gridfront,{name})")), "{name}");
    }
}

#[test]
fn a_plain_solve_heeds_the_limit_in_the_environment() {
    let mut solve = command("solve swan");
    feed(solve.env("GRIDFRONT_MAX_CELLS", "4"), "1 5\nLXXXL\n").assert_refused(&["limit"]);
}
