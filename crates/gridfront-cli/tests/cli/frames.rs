//! `onset` and `meet --frames`, on stacks small enough to work out by hand.

use std::fs;

use serde_json::json;

use super::rasters::ascii;
use super::*;

fn stack(frames: &[(&str, &str)]) -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::create_dir(folder.path().join("in")).unwrap();
    for (name, rows) in frames {
        fs::write(folder.path().join("in").join(name), ascii(rows, 10.0)).unwrap();
    }
    folder
}

fn onset(folder: &tempfile::TempDir, options: &str) -> String {
    let ran = run_in(folder, &format!("onset --frames in --above 1 -o out.asc {options}"), "");
    assert_eq!(ran.status, 0, "{ran:?}");
    fs::read_to_string(folder.path().join("out.asc")).unwrap().lines().last().unwrap().to_owned()
}

#[test]
fn a_cell_closes_with_the_frame_before_it_is_hit_and_stays_closed() {
    let folder = stack(&[
        ("100.asc", "0 0 1 0.9 -9"),
        ("9.asc", "1 0 0 0 -9"),
        ("20.asc", "0 5 -9 0 0"),
        ("20.asc.aux.xml", "1"),
        ("._9.asc", "1"),
    ]);
    assert_eq!(onset(&folder, ""), "9.0 9.0 20.0 -9999.0 -9999.0");
    let report = run_in(&folder, "onset --frames in --above 1 --json", "").json();
    let warnings = ["in/20.asc: in/20.asc.aux.xml is passed over, since it is not valid XML"
        .replace('/', std::path::MAIN_SEPARATOR_STR)];
    assert_eq!(
        report,
        json!({ "frames": 3, "closed": 3, "first": 9, "last": 20, "missing": 3, "warnings": warnings })
    );
}

#[test]
fn times_come_from_the_part_of_the_names_that_varies() {
    for (names, options, times) in [
        (["run2_-1", "run2_0.5", "run2_10"], "", "-1.0 0.5"),
        (["a-1", "a-2", "a-10"], "", "1.0 2.0"),
        (["i_20160228_v2", "i_2016-03-02_v2", "i_20170101_v2"], "", "0.0 3.0"),
        (["20151231", "20160102", "20160103"], "--time-unit h", "0.0 48.0"),
        (["20160228T1200", "20160229T1200", "20160301T1200"], "--time-unit h", "12.0 36.0"),
        (["2016-02-28T0600", "2016-02-28T1800", "2016-02-29T0000"], "", "0.25 0.75"),
        (["20160228_t5", "20160228_t70", "20160228_t600"], "", "5.0 70.0"),
        (["20160228_600", "20160228_1200", "20160228_1800"], "", "600.0 1200.0"),
        (["20160228_10", "20160228_20", "20160228_30"], "", "10.0 20.0"),
        (["20160228T06h00", "20160228T13h30", "20160228T20h00"], "", "0.25 0.5625"),
        (["201611", "201612", "201701"], "--frame-names {}", "201611.0 201612.0"),
        (["d_3_v9", "d_4_v8", "d_5_v7"], "--frame-names d_{}_v*", "3.0 4.0"),
    ] {
        let files = names.map(|name| format!("{name}.asc"));
        let folder = stack(&[(&files[0], "0 0"), (&files[1], "1 0"), (&files[2], "1 1")]);
        assert_eq!(onset(&folder, options), times, "{names:?}");
    }
}

#[test]
fn every_window_is_found_and_no_other() {
    // Each cell has been open by the 2nd, but not all at once until the 3rd.
    let folder = stack(&[
        ("20160801.asc", "0 14 90 0"),
        ("20160802.asc", "0 15 0 0"),
        ("20160803.asc", "0 14 0 0"),
        ("20160809.asc", "0 0 0 0"),
        ("20160810.asc", "0 -9 0 0"),
        ("20160811.asc", "0 0 0 0"),
    ]);
    let meet = |below| {
        run_in(
            &folder,
            &format!("meet --frames in --below {below} --from cell:0,0 --to cell:0,3 --json"),
            "",
        )
    };
    let windows = json!([["2016-08-03", "2016-08-09"], ["2016-08-11", "2016-08-11"]]);
    assert_eq!(
        meet(15).json(),
        json!({ "met": true, "windows": windows, "missing": 1, "warnings": [] })
    );
    let never = meet(0);
    assert_eq!((never.status, &never.json()["windows"]), (1, &json!([])));
}

#[test]
fn a_port_is_moved_off_land_but_not_off_a_gap_in_one_frame() {
    let folder = stack(&[("1.asc", "-9 -9 -9 0"), ("2.asc", "-9 0 90 0"), ("3.asc", "-9 0 0 0")]);
    let line = "meet --frames in --below 15 --from cell:0,0 --to cell:0,3 --snap 50 --json";
    assert_eq!(run_in(&folder, line, "").json()["windows"], json!([[3, 3]]));
}

#[test]
fn a_bad_stack_is_refused_with_the_flag_that_settles_it() {
    for (frames, says) in [
        ([("1.asc", "0"), ("max.asc", "0")], "max.asc has no number"),
        ([("1.asc", "0"), ("01.asc", "0")], "have the same time"),
        ([("1_2.asc", "0"), ("2_3.asc", "0")], "more than one number"),
        ([("30s.asc", "0"), ("2min.asc", "0")], "is not named like"),
        ([("2016366.asc", "0"), ("2017001.asc", "0")], "YYYYDDD"),
        ([("30112016.asc", "0"), ("01122016.asc", "0")], "DDMMYYYY"),
        ([("20160228_10.asc", "0"), ("20160229_30.asc", "0")], "time of day differently"),
        ([("1.asc", "0"), ("2.asc", "0 0")], "differ in size"),
    ] {
        let folder = stack(&frames);
        run_in(&folder, "onset --frames in --above 1 -o out.tif", "")
            .assert_refused(&[says, "--frame-names"]);
        assert!(!folder.path().join("out.tif").exists());
    }
    let folder = stack(&[("1.asc", "0")]);
    run_in(&folder, "onset --frames in --above 1 -o in/1.asc", "").assert_refused(&["is an input"]);
    run_in(&folder, "onset --frames . --above 1 --json", "").assert_refused(&["no .tif or .asc"]);
}
