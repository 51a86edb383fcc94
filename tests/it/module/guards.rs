//! Modules that are damaged, too large or hostile.

use std::fs;

use super::skirmish::skirmish_files;
use super::{drawn, exported};
use crate::player::{Player, assert_has};
use crate::vlog::layer;
use crate::vmod::{build_file, map, png, prototype, slot, stack, tag, zipped};

#[test]
fn a_modules_svg_and_names_stay_a_picture_and_text() {
    let player = Player::new();
    let art = r#"<svg xmlns="http://www.w3.org/2000/svg" width="1in" height="48pt"><script>run()</script></svg>"#;
    let pieces = slot("=<i x>\"; pass", "", &[]) + &slot("Flag", "flag.svg", &[]);
    let module = build_file("1", &[], &map("Main Map", "", "", &stack(9, 9, &pieces)));
    let files = [
        ("game/buildFile.xml".into(), module.into()),
        ("game/images/flag.svg".into(), art.into()),
    ];
    player.ok(&["new", player.save("m.vmod", zipped(&files)), "--solo"]);
    assert_eq!(drawn(&player, "Flag"), [96]);
    player.ok(&["export", "--pictures", "-o", "table.svg"]);
    let svg = fs::read_to_string(player.path("table.svg")).unwrap();
    assert_has(&svg, "=&lt;i x&gt;");
    let (_, encoded) = svg.split_once("base64,").unwrap();
    let served = base64::Engine::decode(
        &base64::prelude::BASE64_STANDARD,
        encoded.split('"').next().unwrap(),
    );
    let served = String::from_utf8(served.unwrap()).unwrap();
    assert!(
        served.contains("<image ") && !served.contains("script"),
        "{served}"
    );
}

#[test]
fn a_damaged_or_oversized_module_is_refused_and_stores_nothing() {
    let player = Player::new();
    let of = |text: String| zipped(&[("buildFile.xml".into(), text.into())]);
    let whole = zipped(&skirmish_files("1", &[]));
    let mut spoilt = whole.clone();
    let picture = whole
        .windows(14)
        .position(|name| name == b"images/map.png")
        .unwrap();
    spoilt[picture + 20] ^= 1;
    // Each prototype uses the one before it twice.
    let twice = |level: usize| {
        let inner = format!("prototype;P{}", level - 1);
        prototype(
            &format!("P{level}"),
            &[(&inner, ""), (&inner, ""), ("mark;A", "b")],
        )
    };
    let doubling = (1..40).map(twice).collect::<String>()
        + &tag("PieceWindow", "", &slot("X", "", &[("prototype;P39", "")]));
    for (bytes, cause) in [
        (whole[..whole.len() / 2].to_vec(), "damaged"),
        (spoilt, "damaged"),
        (Vec::new(), "damaged"),
        (zipped(&[("photo.png".into(), png(1, 1))]), "no buildFile"),
        (of("<a><b></a>".into()), "not well-formed"),
        (
            of("<!DOCTYPE a [<!ENTITY x SYSTEM 'game.vmod'>]><a>&x;</a>".into()),
            "not well-formed",
        ),
        (of(tag("ModuleExtension", "", "")), "an extension"),
        (of("<a>".repeat(5_000)), "100 levels of nesting"),
        (
            of(build_file("1", &[], &tag("Map", "", "").repeat(1_001))),
            "1000 maps",
        ),
        (of(build_file("1", &[], &doubling)), "on one piece"),
    ] {
        let error = player.fails(1, &["new", player.save("bad.vmod", bytes), "--solo"]);
        assert_has(&error, "bad.vmod cannot be opened");
        assert_has(&error, cause);
    }
    let mut files = skirmish_files("1", &[]);
    files[2].1.truncate(100);
    let error = player.fails(
        1,
        &[
            "new",
            player.save("bad.vmod", zipped(&files)),
            "--solo",
            "--setup",
            "2",
        ],
    );
    assert_has(&error, "this set-up cannot be used");
    assert!(!player.path("home").exists());
}

#[test]
fn a_layer_that_follows_the_least_number_shows_its_first_level() {
    let player = Player::new();
    let layer = "emb2;;2;;;2;;;2;;;;1;false;0;0;a,b,c;one,two,three;true;Hits;;;true;Hits;1;1;true";
    let least = i64::MIN.to_string();
    let piece = slot("Foot", "", &[(layer, "2"), ("mark;Hits", &least)]);
    let module = build_file("1", &[], &map("Main Map", "", "", &stack(9, 9, &piece)));
    let file = zipped(&[("buildFile.xml".into(), module.into())]);
    player.ok(&["new", player.save("m.vmod", file), "--solo"]);
    assert_eq!(player.piece("Foot", &[])["marks"][0], "hits: one");
}

#[test]
fn no_more_layers_are_drawn_than_a_piece_can_have() {
    let player = Player::new();
    let piece = slot("Foot", "", &[(&layer("Step", "a.png", ""), "1")]);
    let module = build_file("1", &[], &map("Main Map", "", "", &stack(9, 9, &piece)));
    let files = [
        ("buildFile.xml".into(), module.into()),
        ("images/a.png".into(), png(60, 60)),
    ];
    player.ok(&["new", player.save("m.vmod", zipped(&files)), "--solo"]);
    let many = format!("parts = [{}]", "0,".repeat(3_000));
    let text = exported(&player).replace("parts = [0]", &many);
    let text = text.replace("\nhash ", "\n# hash ");
    player.ok(&["import", player.save("layers.txt", text)]);
    assert_eq!(drawn(&player, "Foot").len(), 2_000);
}
