//! The captions and legends that all outputs share.

use gridfront_io::Decimal;

use super::{Field, Scale, Scene, Story};
use crate::look::{Look, Pin};

/// One entry of a legend.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Key {
    Look(Look),
    Pin(Pin),
    Route,
}

impl Scene<'_> {
    pub(crate) fn is_lake(&self) -> bool {
        matches!(self.story, Story::Opening { .. })
    }

    /// What stands before and after the time in a caption.
    pub(crate) fn caption_words(&self) -> (&str, &str) {
        (if self.is_lake() { "day " } else { "t = " }, "")
    }

    pub(crate) fn caption(&self, time: f64) -> String {
        let (before, after) = self.caption_words();
        format!("{before}{}{after}", Decimal(time))
    }

    /// The letter on a pin.
    pub(crate) fn letter(&self, pin: Pin) -> char {
        match pin {
            Pin::Traveller | Pin::Swan => self.legend.traveller.symbol.into(),
            Pin::Exit => self.legend.exit.map_or('E', |exit| exit.symbol.into()),
            Pin::Crux => '!',
        }
    }

    /// The legend of the replay.
    pub(crate) fn keys(&self) -> Vec<(Key, String)> {
        let mut looks = match &self.story {
            Story::Closing { exits, .. } => {
                let mut looks = vec![
                    (Look::Front, "front"),
                    (Look::JustTaken, "taken this tick"),
                    (Look::Reach, "you could be here"),
                ];
                looks.extend(
                    (!exits.is_empty() && !self.has(Pin::Exit)).then_some((Look::Exit, "exit")),
                );
                looks
            }
            Story::Opening { places, .. } => {
                let whose =
                    ["first swan's waters", "second swan's", "third swan's", "fourth swan's"];
                let whose = if places.len() > whose.len() {
                    ["", "", "", "the swans' waters"]
                } else {
                    whose
                };
                let waters = (0..Look::WATERS).map(Look::Waters).zip(whose).take(places.len());
                let plain = [
                    (Look::Ice, "ice"),
                    (Look::JustOpened, "melted today"),
                    (Look::Water, "other water"),
                ];
                plain.into_iter().chain(waters).collect()
            }
        };
        looks.extend((!self.walls.is_empty()).then_some((Look::Wall, self.wall_name())));
        self.with_overlay_keys(looks)
    }

    fn with_overlay_keys(&self, looks: Vec<(Look, &str)>) -> Vec<(Key, String)> {
        let pins = [
            (Pin::Traveller, if self.route.is_empty() { "start" } else { "you" }),
            (Pin::Swan, self.legend.traveller.name),
            (Pin::Exit, self.legend.exit.map_or("exit", |exit| exit.name)),
            (Pin::Crux, if self.is_lake() { "pass" } else { "cut off here" }),
        ];
        let pins = pins
            .into_iter()
            .filter(|&(pin, _)| self.has(pin))
            .map(|(pin, name)| (Key::Pin(pin), name));
        let route = (!self.route.is_empty()).then_some((Key::Route, "route"));
        let looks = looks.into_iter().map(|(look, name)| (Key::Look(look), name));
        looks.chain(pins).chain(route).map(|(key, name)| (key, name.to_owned())).collect()
    }

    fn has(&self, pin: Pin) -> bool {
        self.markers.iter().any(|marker| marker.pin == pin)
    }

    fn wall_name(&self) -> &'static str {
        if self.is_lake() { "rock" } else { "wall" }
    }

    /// The label of a colour bar.
    pub(crate) fn field_label(&self, field: Field) -> String {
        let label = match field {
            Field::Arrival => "Front arrives (ticks)",
            Field::Reach => "You can first be there (ticks)",
            Field::Deadline => "Leave before (ticks)",
            Field::Opening => "Opens (day)",
            Field::Level => "Joined to a swan (day)",
        };
        label.to_owned()
    }

    /// The legend beside a colour bar.
    pub(crate) fn field_keys(&self, scale: &Scale) -> Vec<(Key, String)> {
        let name = |look: Look| match look {
            Look::Wall => self.wall_name(),
            Look::TooLate => "too late",
            Look::NoWayOut => "no way out",
            _ if scale.field == Field::Deadline => "never cut off",
            _ => "never",
        };
        self.with_overlay_keys(scale.specials.iter().map(|&look| (look, name(look))).collect())
    }
}
