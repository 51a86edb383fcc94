//! The derivation of faces: the vectors of docs/record.md, and a million faces.

use adjutant_core::play::{Dice, SealId};
use adjutant_core::record::{Event, Hash, Opening, PrivateKey, Sealed, Wire, dice};
use adjutant_core::{Seat, Stream};

const GAME: Hash = Hash([1; 32]);
const SPECIFICATION: &str = include_str!("../../../../docs/record.md");

/// The last cell of the row of the specification's table that starts so.
fn vector(row: &str) -> &'static str {
    let line = SPECIFICATION
        .lines()
        .find(|line| line.starts_with(&format!("| {row}")));
    line.unwrap()
        .rsplit('|')
        .nth(1)
        .unwrap()
        .trim_matches([' ', '`'])
}

fn spaced<T: ToString>(numbers: impl IntoIterator<Item = T>) -> String {
    let words: Vec<String> = numbers
        .into_iter()
        .map(|number| number.to_string())
        .collect();
    words.join(" ")
}

#[test]
fn faces_follow_the_vectors() {
    let commitment = dice::commitment(&[2; 32], Seat::Second, 300, &[3; 32]);
    assert_eq!(commitment.to_string(), vector("the commitment to `link`"));
    let seed = dice::seed(GAME, Seat::Second, 300, &[3; 32], Hash([4; 32]));
    assert_eq!(seed.to_string(), vector("the seed"));
    let mut stream = Stream::new(seed.0);
    assert_eq!(
        spaced(stream.roll(Dice::d6(6))),
        vector("its first six faces")
    );
    assert_eq!(stream.below(17).to_string(), vector("then a ticket"));
    assert_eq!(
        spaced([(); 4].map(|()| stream.below(3_000_000_000))),
        vector("then four numbers")
    );
}

#[test]
fn events_and_seals_follow_the_vectors() {
    let roll = Event::Roll {
        seat: Seat::Second,
        sides: 6,
        faces: vec![4, 4],
        purpose: "fire".into(),
    };
    assert_eq!(hex::encode(roll.to_bytes()), vector("a Roll by seat 1"));
    assert_eq!(GAME.then(&roll.to_bytes()).to_string(), vector("its hash"));
    let opening = Opening {
        seal: SealId(7),
        salt: [5; 16],
        secret: "Rally!".into(),
    };
    let Sealed::Hidden { commitment, .. } =
        opening.seal(GAME, Seat::Second, &PrivateKey::from_bytes(&[9; 32]), 20)
    else {
        panic!("a seal between two players is hidden");
    };
    assert_eq!(
        commitment.to_string(),
        vector("the commitment of seat 1's seal")
    );
}

#[test]
fn a_number_has_one_spelling() {
    assert_eq!(u32::from_bytes(&[7]), Ok(7));
    assert!(u32::from_bytes(&[251, 7, 0]).is_err());
    assert!(u32::from_bytes(&[7, 0]).is_err());
}

fn chi_square(counts: &[u32]) -> f64 {
    let expected = f64::from(counts.iter().sum::<u32>()) / counts.len() as f64;
    counts
        .iter()
        .map(|count| (f64::from(*count) - expected).powi(2) / expected)
        .sum()
}

/// The bounds are the 0.1% and 99.9% points of chi-square, from printed tables.
#[test]
fn a_million_faces_are_even_alone_and_in_pairs() {
    let (keeper, mover) = (
        PrivateKey::from_bytes(&[1; 32]),
        PrivateKey::from_bytes(&[2; 32]),
    );
    let (mut head, mut faces) = (GAME, Vec::new());
    for count in 0..200_000 {
        let link = dice::link(&keeper, head);
        let request = Event::Request {
            seat: Seat::First,
            count,
            nonce: dice::nonce(&mover, head),
        };
        head = head.then(&request.to_bytes());
        // An odd number, so that every other request shares a pair with the next.
        faces.extend(
            Stream::new(dice::seed(GAME, Seat::First, count, &link, head).0).roll(Dice::d6(5)),
        );
    }
    let (mut single, mut pairs) = ([0; 6], [0; 36]);
    faces
        .iter()
        .for_each(|face| single[usize::from(face - 1)] += 1);
    faces
        .chunks(2)
        .for_each(|pair| pairs[usize::from(6 * (pair[0] - 1) + pair[1] - 1)] += 1);
    println!(
        "chi-square: faces {:.2}, pairs {:.2}",
        chi_square(&single),
        chi_square(&pairs)
    );
    assert!((0.210..20.515).contains(&chi_square(&single)), "{single:?}");
    assert!((14.688..66.619).contains(&chi_square(&pairs)), "{pairs:?}");
}
