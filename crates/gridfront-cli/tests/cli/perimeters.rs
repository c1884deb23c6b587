//! Perimeters and flood zones. `tests/gdal` holds them against shapely.

use super::rasters::ascii;
use super::*;

const NEVER: f64 = f64::NAN;

fn closes(times: [&str; 3], more: &str) -> Result<Vec<f64>, Ran> {
    let ring = |east: u8| {
        format!(
            "\"LINESTRING (500001 4000001, 5000{east:02} 4000001, 5000{east:02} 4000009, 500001 4000001)\""
        )
    };
    let rows = times.iter().zip([31, 9, 11]).map(|(time, east)| format!("{time},{}\n", ring(east)));
    let fire = format!("at,wkt\n{}", String::from_iter(rows));
    let folder = folder_of(&[("fire.csv", &fire), ("grid.asc", &ascii("0 0 0 0 0", 10.0))]);
    let ran = run_in(
        &folder,
        &format!("onset --perimeters fire.csv --like grid.asc -o out.tif {more}"),
        "",
    );
    if ran.status == 0 { Ok(read(folder.path().join("out.tif"))) } else { Err(ran) }
}

#[test]
fn a_cell_closes_with_the_perimeter_before_the_first_that_holds_any_of_it() {
    let by_field = closes(["90", "10", "30"], "--time-field at").unwrap();
    assert_values(&by_field, &[10.0, 10.0, 30.0, 30.0, NEVER], 0.0);
    let dates = ["2031/02/17 01:00:00", "2031-02-16T12:00", "2031-02-16 18:30:00"];
    assert_values(
        &closes(dates, "--time-field at --time-unit h").unwrap(),
        &[12.0, 12.0, 18.5, 18.5, NEVER],
        0.0,
    );
    let digits = ["203102170100", "203102161200", "203102161830"];
    assert_values(
        &closes(digits, "--time-field at --time-unit h").unwrap(),
        &[12.0, 12.0, 18.5, 18.5, NEVER],
        0.0,
    );
    let zone = closes(["", "", ""], "--times 2h --time-unit min").unwrap();
    assert_values(&zone, &[120.0, 120.0, 120.0, 120.0, NEVER], 0.0);
}

#[test]
fn dates_count_in_the_zone_of_the_earliest() {
    // The clocks go back between the second and the third, which are one hour apart.
    let dates = ["2031-11-02T12:00Z", "2031-11-02T01:30-07:00", "2031-11-02 01:30:00-0800"];
    let times = closes(dates, "--time-field at --time-unit h").unwrap();
    assert_values(&times, &[1.5, 1.5, 2.5, 2.5, NEVER], 0.0);
    for dates in [["11/02/2031"; 3], [dates[0], dates[1], "2031-11-02 01:30"]] {
        closes(dates, "--time-field at").unwrap_err().assert_refused(&[dates[0], "the year first"]);
    }
}

#[test]
fn a_perimeter_needs_its_time() {
    closes(["9", "", "3"], "--time-field at").unwrap_err().assert_refused(&["row 2 has no time"]);
    closes(["9", "noon", "3"], "--time-field at").unwrap_err().assert_refused(&["row 2", "`noon`"]);
    closes(["9", "1", "3"], "--time-field when").unwrap_err().assert_refused(&["it has at, wkt"]);
    closes(["9", "1", "3"], "").unwrap_err().assert_refused(&["--time-field", "--times"]);
}

#[test]
fn a_perimeter_with_no_shape_is_refused_but_a_blank_row_is_not() {
    let square = "\"POLYGON ((500001 4000001, 500009 4000001, 500009 4000009, 500001 4000001))\"";
    let run = |row: &str| {
        let fire = format!("at,name,wkt\n10,first,{square}\n{row}\n");
        let folder = folder_of(&[("fire.csv", &fire), ("grid.asc", &ascii("0 0", 10.0))]);
        run_in(&folder, "onset --perimeters fire.csv --like grid.asc --time-field at --json", "")
    };
    run("20,second,").assert_refused(&["row 2 has no geometry"]);
    run("20,second,POLYGON EMPTY").assert_refused(&["row 2 has no geometry"]);
    assert_eq!(run(",a note,").status, 0);
}

#[test]
fn a_frame_of_another_fire_gets_a_warning() {
    let ring = |time: u8, west: u8, east: u8| {
        let [west, east] = [west, east].map(|x| format!("5000{x:02}"));
        format!(
            "{time},\"POLYGON (({west} 4000001, {east} 4000001, {east} 4000009, {west} 4000001))\"\n"
        )
    };
    // The second perimeter is the first grown, the next band, a spot fire, one off the grid, or a last frame.
    for (second, is_apart) in [
        ((20, 1, 15), false),
        ((20, 11, 19), false),
        ((20, 41, 49), true),
        ((20, 81, 89), true),
        ((40, 41, 49), false),
    ] {
        let rings =
            [(10, 1, 9), second, (30, 1, 29)].map(|(time, west, east)| ring(time, west, east));
        let fire = format!("at,wkt\n{}", rings.concat());
        let folder = folder_of(&[("fire.csv", &fire), ("grid.asc", &ascii("0 0 0 0 0", 10.0))]);
        let ran = run_in(
            &folder,
            "onset --perimeters fire.csv --like grid.asc --time-field at --json",
            "",
        );
        assert_eq!((ran.status, ran.err.contains("at 20 touch none")), (0, is_apart), "{ran:?}");
    }
}

#[test]
fn times_from_dates_keep_their_unit() {
    let depth = ascii("1 0", 10.0);
    let folder = folder_of(&[("2031-02-16.asc", &depth), ("2031-02-17.asc", &depth)]);
    assert_eq!(run_in(&folder, "onset --frames . --above 0.5 -o closes.tif", "").status, 0);
    let ran = run_in(
        &folder,
        "deadline --closes closes.tif --time-unit h --speed 1 --to safe --json",
        "",
    );
    assert!(ran.err.contains("its times are in d, but they are read as h"), "{ran:?}");
}

#[test]
fn one_band_is_a_flood_zone_and_missing_cells_may_count_as_hit() {
    let folder = folder_of(&[("depth.asc", &ascii("-9 0.4 0.1", 10.0))]);
    let line = "onset --frames depth.asc --above 0.3";
    assert_values(&written(&folder, &format!("{line} --times 1200")), &[NEVER, 1200.0, NEVER], 0.0);
    assert_values(
        &written(&folder, &format!("{line} --times 1200 --missing hit")),
        &[1200.0, 1200.0, NEVER],
        0.0,
    );
    run_in(&folder, &format!("{line} --json"), "").assert_refused(&["1 frame", "--times"]);
}
