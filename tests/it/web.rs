//! The board's server and the exported page and picture, as far as they can be judged without a
//! browser. `tests/browser/` does the clicking.

use std::collections::BTreeMap;
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Stdio};

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};

use crate::player::{Pair, Player, assert_has};

const MARKUP: &str = "<script>alert(\"&\")</script>";

/// `adjutant serve` on a player's home.
pub struct Board {
    server: Child,
    host: String,
    token: String,
}

struct Reply {
    status: u16,
    head: String,
    body: String,
}

impl Board {
    pub fn of(player: &Player) -> Board {
        let mut command = player.command(&["serve", "--no-open", "--json"]);
        let mut server = command.stdout(Stdio::piped()).spawn().unwrap();
        let mut line = String::new();
        BufReader::new(server.stdout.take().unwrap())
            .read_line(&mut line)
            .unwrap();
        let serving: Value = serde_json::from_str(&line).unwrap();
        let parts: Vec<&str> = serving["url"].as_str().unwrap().split('/').collect();
        Board {
            server,
            host: parts[2].into(),
            token: parts[3].into(),
        }
    }

    /// Written by hand, since a client would not let us choose every header.
    fn request(&self, line: &str, headers: &str, body: impl AsRef<[u8]>) -> Reply {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let request = format!("{line} HTTP/1.1\r\n{headers}Connection: close\r\n\r\n");
        stream
            .write_all(&[request.as_bytes(), body.as_ref()].concat())
            .unwrap();
        let mut reply = Vec::new();
        stream.read_to_end(&mut reply).unwrap();
        let reply = String::from_utf8_lossy(&reply);
        let (head, body) = reply.split_once("\r\n\r\n").unwrap();
        Reply {
            status: head[9..12].parse().unwrap(),
            head: head.into(),
            body: body.into(),
        }
    }

    /// The status of a page or a picture.
    pub fn get(&self, route: &str) -> u16 {
        let line = format!("GET /{}/{route}", self.token);
        self.request(&line, &format!("Host: {}\r\n", self.host), "")
            .status
    }

    /// As the page sends files ahead of the call that uses them, in two parts each.
    pub fn upload(&self, files: &[(&str, &[u8])]) {
        let labels = Vec::from_iter(files.iter().map(|(name, _)| name));
        self.answer(200, "module", &json!({ "do": "expect", "labels": labels }));
        for (number, (_, bytes)) in files.iter().enumerate() {
            for part in bytes.chunks(bytes.len().div_ceil(2)) {
                assert_eq!(self.post(&format!("upload/{number}"), part).status, 200);
            }
        }
    }

    fn post(&self, verb: &str, body: impl AsRef<[u8]>) -> Reply {
        let (host, length) = (&self.host, body.as_ref().len());
        let headers =
            format!("Host: {host}\r\nOrigin: http://{host}\r\nContent-Length: {length}\r\n");
        self.request(&format!("POST /{}/api/{verb}", self.token), &headers, body)
    }

    #[track_caller]
    pub fn answer(&self, status: u16, verb: &str, body: &Value) -> Value {
        let reply = self.post(verb, body.to_string());
        assert_eq!(reply.status, status, "{verb}: {}", reply.body);
        serde_json::from_str(&reply.body).unwrap()
    }

    #[track_caller]
    pub fn table(&self) -> Value {
        self.answer(200, "table", &json!({}))
    }
}

impl Drop for Board {
    fn drop(&mut self) {
        self.server.kill().unwrap();
        self.server.wait().unwrap();
    }
}

/// What a page that shows `table` sends to do something.
pub fn act(table: &Value, act: Value) -> Value {
    let (status, last) = (
        &table["status"],
        table["frames"].as_array().unwrap().last().unwrap(),
    );
    json!({ "act": act, "seen": [status["branch"], status["head"]], "have": [[last["n"], last["hash"]]] })
}

fn solo(scenario: &str) -> Player {
    let player = Player::new();
    player.ok(&["new", scenario, "--solo"]);
    player
}

pub fn export(player: &Player, format: &str) -> String {
    player.ok(&["export", "-o", "-", "--format", format])
}

/// The game that an exported page carries, as JSON.
pub fn unpacked(page: &str) -> String {
    let (_, rest) = page.split_once("application/octet-stream\">").unwrap();
    let packed = BASE64_STANDARD
        .decode(rest.split('<').next().unwrap())
        .unwrap();
    String::from_utf8(miniz_oxide::inflate::decompress_to_vec_zlib(&packed).unwrap()).unwrap()
}

#[test]
fn a_request_without_the_token_or_from_elsewhere_is_refused() {
    let player = Player::new();
    let board = Board::of(&player);
    let Board { host, token, .. } = &board;
    assert!(host.starts_with("127.0.0.1:"), "{host}");
    let port = &host["127.0.0.1:".len()..];
    let status = |path: &str, headers: &str| {
        let post = format!("{headers}Content-Length: 0\r\n");
        let page = board.request(&format!("GET {path}/"), headers, "");
        let call = board.request(&format!("POST {path}/api/games"), &post, "");
        (page.status, call.status)
    };
    let (own, ours) = (format!("Host: {host}\r\n"), format!("/{token}"));
    // An empty call gets through the gate, and is then found unreadable.
    assert_eq!(status(&ours, &own), (200, 400));
    assert_eq!(
        status(&ours, &format!("Host: localhost:{port}\r\n")),
        (200, 400)
    );
    let another = Board::of(&player);
    for path in [
        "",
        "/",
        &ours[..32],
        &format!("{ours}0"),
        &format!("/{}", another.token),
    ] {
        assert_eq!(status(path, &own), (403, 403), "{path}");
    }
    for headers in [
        String::new(),
        format!("Host: example.test:{port}\r\n"),
        format!("Host: {}\r\n", another.host),
        format!("{own}Origin: http://example.test\r\n"),
        format!("{own}Origin: null\r\n"),
        format!("{own}Origin: http://{}\r\n", another.host),
    ] {
        assert_eq!(status(&ours, &headers), (403, 403), "{headers}");
    }
}

#[test]
fn pages_come_with_a_strict_content_policy_and_nothing_else_is_served() {
    let player = Player::new();
    let board = Board::of(&player);
    let host = format!("Host: {}\r\n", board.host);
    let get = |path: &str| board.request(&format!("GET /{}/{path}", board.token), &host, "");
    let page = get("");
    assert_has(
        &page.head,
        "content-security-policy: default-src 'none'; script-src 'self';",
    );
    assert!(!page.head.contains("unsafe-"));
    assert_has(&get("live.js").head, "text/javascript");
    assert_eq!(get("../server.rs").status, 404);
    assert_eq!(get("api/back-up-key").status, 405);
}

#[test]
fn a_bad_request_or_file_gets_a_reason_and_changes_nothing() {
    let player = solo("shiloh-16.1");
    let (board, before) = (Board::of(&player), player.status());
    let table = board.table();
    let letter = json!({ "label": "letter.txt", "base64": BASE64_STANDARD.encode("Dear Bob") });
    let scan = json!({ "image": "data:text/html;base64,", "matrix": [1, 0, 0, 1, 0, 0] });
    let branch = json!({ "do": "branch", "name": "a/b", "at": 0, "replay": false });
    for (verb, body, reason) in [
        ("table", json!([]), "cannot be read"),
        ("table", json!({ "game": "nonesuch" }), "no game called"),
        (
            "table",
            act(&table, json!({ "do": "fly" })),
            "cannot be read",
        ),
        (
            "table",
            act(&table, json!({ "do": "order", "text": "fly away" })),
            "fly",
        ),
        ("table", act(&table, branch), "/"),
        (
            "receive",
            json!({ "files": [letter] }),
            "letter.txt is not a move file",
        ),
        ("restore", letter, "not a key file"),
        (
            "keep-scan",
            json!({ "scenario": "x", "scan": scan }),
            "not a picture",
        ),
        ("roll", json!({ "about": "0" }), "not a roll"),
        ("dance", json!({}), "no such request"),
    ] {
        assert_has(
            board.answer(400, verb, &body)["error"].as_str().unwrap(),
            reason,
        );
    }
    for (verb, megabytes) in [("table", 1), ("receive", 64)] {
        let headers = format!(
            "Host: {}\r\nContent-Length: {}\r\n",
            board.host,
            (megabytes << 20) + 1
        );
        let reply = board.request(&format!("POST /{}/api/{verb}", board.token), &headers, "");
        assert_eq!(reply.status, 413);
        assert_has(&reply.body, &format!("limit of {megabytes} MB"));
    }
    let far = json!({ "have": [[u64::MAX, "é"], [0, ""]] });
    assert_eq!(board.answer(200, "table", &far)["from"], 0);
    assert_eq!(player.status(), before);
}

#[test]
fn a_replay_opens_with_its_what_ifs_and_gains_none_by_a_second_visit() {
    let player = Player::new();
    let board = Board::of(&player);
    let id = "stones-river-6.2-history";
    for _ in 0..2 {
        let opened = board.answer(200, "home", &json!({ "do": "replay", "id": id }));
        assert_eq!(opened, id);
        let listed = player.json(&["branches"]);
        assert_eq!(listed["current"], "main");
        assert_eq!(listed["branches"].as_array().unwrap().len(), 5);
        assert_eq!(listed["branches"][2]["name"], "hold-the-crest");
    }
}

#[test]
fn a_port_that_is_taken_is_named() {
    let player = Player::new();
    let board = Board::of(&player);
    let port = board.host.split(':').nth(1).unwrap();
    let error = player.fails(1, &["serve", "--no-open", "--port", port]);
    assert_has(&error, &format!("cannot listen on port {port}"));
}

#[test]
fn a_click_is_refused_if_the_terminal_has_changed_the_game_meanwhile() {
    let player = solo("blank");
    let board = Board::of(&player);
    player.ok(&["branch", "trial", "--at", "0"]);
    let on_the_branch = board.table();
    player.ok(&["switch", "main"]);
    let pass = json!({ "do": "order", "text": "pass" });
    let refusal = board.answer(400, "table", &act(&on_the_branch, pass.clone()));
    assert_has(refusal["error"].as_str().unwrap(), "has changed");
    assert_eq!(player.status()["events"], 1);

    let table = board.answer(200, "table", &act(&board.table(), pass));
    assert_eq!(
        (&table["from"], &table["ground"]),
        (&json!(1), &Value::Null)
    );
    assert_eq!(table["frames"][0]["text"], "pass");
    assert_eq!(player.log()[1]["text"], "pass");
}

#[test]
fn the_frames_add_up_to_what_show_gives_at_each_event() {
    let player = Player::new();
    player.ok(&["import", "shiloh-example"]);
    let table = Board::of(&player).table();
    let frames = table["frames"].as_array().unwrap();
    assert_eq!(json!(frames.len()), player.status()["events"]);
    let mut slots = BTreeMap::new();
    for (n, frame) in frames.iter().enumerate() {
        slots.extend(frame["slots"].as_object().unwrap().clone());
        if n % 23 != 0 {
            continue;
        }
        let list = |name: &str| {
            let items = (0..).map(|at| slots.get(&format!("{name}:{at}")));
            json!(
                items
                    .map_while(|item| item.filter(|item| !item.is_null()))
                    .collect::<Vec<_>>()
            )
        };
        let shown = player.json(&["show", "--at", &n.to_string()]);
        assert_eq!(list("piece"), shown["pieces"], "event {n}");
        assert_eq!(list("cup"), shown["cups"], "event {n}");
        assert_eq!(list("row0"), shown["reports"][0]["rows"], "event {n}");
    }
}

/// The names of a side's blocks that its owner sees and the other player does not.
fn hidden_faces(owner: &Player, other: &Player) -> Vec<String> {
    let [own, others] = [owner, other].map(|player| player.json(&["show"])["pieces"].clone());
    let pairs = own
        .as_array()
        .unwrap()
        .iter()
        .zip(others.as_array().unwrap());
    let hidden = pairs.filter(|(_, seen)| seen["name"].is_null());
    hidden
        .filter_map(|(piece, _)| Some(piece["name"].as_str()?.to_owned()))
        .collect()
}

#[test]
fn no_hidden_face_is_in_anything_that_is_sent_or_exported() {
    let pair = Pair::joined(&["guns-of-gettysburg"]);
    pair.play_until(1, |status| status["events"].as_u64().unwrap() > 60);
    pair.exchange();
    for (owner, other) in [(&pair.alice, &pair.bob), (&pair.bob, &pair.alice)] {
        // A command may bear its first block's name, and the reinforcements are public.
        let public = other.ok(&["show", "--json"]) + &other.ok(&["log", "--json"]);
        let mut faces = hidden_faces(owner, other);
        faces.retain(|face| !public.contains(face));
        assert!(!faces.is_empty());
        let (own, board) = (Board::of(owner).table().to_string(), Board::of(other));
        let sent = [
            board.table(),
            board.answer(200, "games", &json!({})),
            board.answer(200, "audit", &json!({})),
            board.answer(
                200,
                "study",
                &json!({ "ask": "diff", "lines": ["0", "main"] }),
            ),
        ];
        let exported = [unpacked(&export(owner, "html")), export(owner, "svg")];
        for text in sent.iter().map(Value::to_string).chain(exported) {
            for face in &faces {
                assert_has(&own, face);
                assert!(!text.contains(face), "{face} is in {text:.200}");
            }
        }
    }
}

#[test]
fn the_page_of_a_live_game_leaves_out_unsent_orders_and_branches() {
    let pair = Pair::joined(&["blank"]);
    pair.exchange();
    let mover = pair
        .both()
        .into_iter()
        .find(|player| player.next() == "decide")
        .unwrap();
    mover.order("note attack at dawn");
    mover.order("pass");
    pair.exchange();
    mover.ok(&["branch", "my-plan", "--at", "main"]);
    let ran = mover.run(&["export", "-o", "-", "--format", "html"]);
    assert_has(&ran.err, "your branches are left out");
    let game = unpacked(&ran.out);
    assert_has(&game, "\"pass\"");
    assert!(!game.contains("my-plan") && !game.contains("attack at dawn"));
    assert_has(
        &mover.fails(1, &["export", "-o", "game.html", "--branches"]),
        "hold your secrets",
    );

    let other = pair
        .both()
        .into_iter()
        .find(|player| !std::ptr::eq(*player, mover))
        .unwrap();
    other.order("place Ambush at 0101");
    assert_has(&Board::of(other).table().to_string(), "Ambush");
    assert!(!unpacked(&export(other, "html")).contains("Ambush"));
}

#[test]
fn markup_in_a_name_stays_text_in_the_picture_and_the_page() {
    let player = Player::new();
    player.ok(&["scenario", "export", "blank", "-o", "own"]);
    let manifest = std::fs::read_to_string(player.path("own/scenario.toml")).unwrap();
    let lines = manifest.lines().filter(|line| !line.starts_with("title"));
    player.save(
        "own/scenario.toml",
        format!(
            "title = '{MARKUP}'\n{}",
            lines.collect::<Vec<_>>().join("\n")
        ),
    );
    player.ok(&["new", "./own", "--solo"]);
    player.order("place <i>Guard at <b>camp");
    let escaped = "&lt;script&gt;alert(&quot;&amp;&quot;)&lt;/script&gt;";
    let (picture, page) = (export(&player, "svg"), export(&player, "html"));
    for text in [&picture, &page] {
        assert_has(text, escaped);
        assert!(!text.contains(MARKUP) && !text.contains("<i>") && !text.contains("<b>"));
    }
    assert_has(&picture, ">&lt;i&gt;Guard</text>");
    assert_has(&picture, ">&lt;b&gt;camp</text>");
    assert_has(&page, "adjutant verify");
}

#[test]
fn every_scenario_has_a_picture_with_each_piece_that_is_on_the_board() {
    let player = Player::new();
    for listing in player.json(&["scenarios"])["scenarios"].as_array().unwrap() {
        let id = listing["id"].as_str().unwrap();
        player.ok(&["new", id, "--solo"]);
        let (picture, shown) = (export(&player, "svg"), player.json(&["show"]));
        let pieces = shown["pieces"].as_array().unwrap().iter();
        let counters = picture.matches("class=\"body\"").count();
        assert_eq!(
            counters,
            pieces.filter(|piece| !piece["at"].is_null()).count(),
            "{id}"
        );
        assert!(!picture.contains("NaN"), "{id}");
    }
}

#[test]
fn a_scan_serves_every_scenario_on_its_map_at_the_same_ground() {
    let player = Player::new();
    let board = Board::of(&player);
    let find = |scenario: &str| board.answer(200, "scan", &json!({ "about": scenario }));
    let centre = |scenario: &str| {
        player.ok(&["new", scenario, "--solo"]);
        let place = &board.table()["ground"]["places"]["3018"];
        [0, 1].map(|axis| place[axis].as_f64().unwrap())
    };
    // The picture's corner lies on hex 3018.
    let [x, y] = centre("shiloh-16.2");
    let scan = json!({ "image": "data:image/png;base64,", "matrix": [2, 0, 0, 2, x, y] });
    let keeping = json!({ "scenario": "shiloh-16.2", "scan": scan });
    board.answer(200, "keep-scan", &keeping);
    let [x, y] = centre("shiloh-16.7");
    assert_eq!(
        find("shiloh-16.7")["matrix"],
        json!([2.0, 0.0, 0.0, 2.0, x, y])
    );
    assert_eq!(find("shiloh-16.3")["shown"], true);
    assert!(find("bloody-april").is_null() && find("blank").is_null());

    let hiding = json!({ "scenario": "shiloh-16.3", "shown": false });
    board.answer(200, "show-scan", &hiding);
    assert_eq!(find("shiloh-16.2")["shown"], false);
    board.answer(200, "keep-scan", &json!({ "scenario": "shiloh-16.3" }));
    assert!(find("shiloh-16.2").is_null());
}
