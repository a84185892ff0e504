//! What an SGF game holds that is not read.

use super::info::Info;
use super::syntax::{self, BLACK, Place, Property, WHITE};
use crate::records::draft::Draft;
use crate::records::{Loss, Losses};
use crate::rules::flat::Rule;

/// The kinds of property in `tree` that its game leaves out.
pub(super) fn of(tree: &[u8], obeys_charset: bool) -> Losses {
    let (mut losses, mut info) = (Losses::new(), Info::default());
    for property in syntax::properties(tree, Place::Variation).map_while(Result::ok) {
        losses.extend(loss(&property));
        if property.place != Place::Variation {
            info.add(&property);
        }
    }
    let has_other_title = info.describe(&mut Draft::default(), tree, obeys_charset);
    losses.extend(has_other_title.then_some(Loss::Label));
    losses
}

fn loss(&Property { name, value, place, .. }: &Property<'_>) -> Option<Loss> {
    let names_a_rule = || {
        let is = |name: &str| value.trim_ascii().eq_ignore_ascii_case(name.as_bytes());
        Rule::find(|row| is(&row.number.to_string()) || row.names.iter().copied().any(is)).is_some()
    };
    match &name {
        _ if place == Place::Variation => Some(Loss::Variations),
        // An empty move is a pass at the end of the game.
        &BLACK | &WHITE => value.is_empty().then_some(Loss::Other),
        _ if value.trim_ascii().is_empty() => None,
        b"FF" | b"GM" | b"CA" | b"AP" | b"ST" | b"SZ" | b"RE" | b"PB" | b"PW" | b"GN" => None,
        // The name of an opening rule says more than the variant does.
        b"RU" if names_a_rule() => None,
        b" C" | b"GC" | b" N" => Some(Loss::Comments),
        b"BL" | b"WL" | b"TM" | b"OT" | b"OB" | b"OW" => Some(Loss::Times),
        _ => Some(Loss::Other),
    }
}
