//! Fitting a picture to the board from points that are known in both.

use adjutant_core::play::Board;
use serde::{Deserialize, Serialize};

use crate::error::{CliError, Result};

/// Half a hex, in the board's units: a mark that is further off names another place.
const MOST_OFF: f64 = 50.0;
/// Paper and lenses do not stretch a map by more than this.
const MOST_STRETCH: f64 = 1.2;
/// Finding the one bad mark takes a fit for each.
const MOST_MARKS: usize = 200;

#[derive(Clone, Deserialize, Serialize)]
pub struct Mark {
    pub name: String,
    pub picture: [f64; 2],
    pub board: [f64; 2],
}

/// From a picture's pixels to the board, as in SVG's `matrix`.
#[derive(Clone, Copy, Deserialize, Serialize)]
pub struct Matrix(pub [f64; 6]);

impl Matrix {
    /// The one that takes the marks closest to their places, by least squares. Marks that lie
    /// nearly in a line fix none.
    fn nearest(marks: &[Mark]) -> Option<Matrix> {
        let figure = |mark: &Mark, at: usize| [mark.picture, mark.board][at / 2][at % 2];
        let sum = |term: &dyn Fn(&Mark) -> f64| marks.iter().map(term).sum::<f64>();
        let mean = [0, 1, 2, 3].map(|at| sum(&|mark| figure(mark, at)) / marks.len() as f64);
        let moment = |a: usize, b: usize| {
            sum(&|mark| (figure(mark, a) - mean[a]) * (figure(mark, b) - mean[b]))
        };
        let determinant = |a, b| moment(a, a) * moment(b, b) - moment(a, b).powi(2);
        let is_spread = |a, b| determinant(a, b) / (moment(a, a) + moment(b, b)).powi(2) > 0.002;
        let [[a, c, e], [b, d, f]] = [2, 3].map(|axis| {
            let by = |own, other| {
                (moment(own, axis) * moment(other, other) - moment(other, axis) * moment(0, 1))
                    / determinant(0, 1)
            };
            let (by_x, by_y) = (by(0, 1), by(1, 0));
            [by_x, by_y, mean[axis] - by_x * mean[0] - by_y * mean[1]]
        });
        (is_spread(0, 1) && is_spread(2, 3)).then_some(Matrix([a, b, c, d, e, f]))
    }

    pub fn apply(self, [x, y]: [f64; 2]) -> [f64; 2] {
        let [a, b, c, d, e, f] = self.0;
        [a * x + c * y + e, b * x + d * y + f]
    }

    fn miss(self, mark: &Mark) -> f64 {
        let [x, y] = self.apply(mark.picture);
        (x - mark.board[0]).hypot(y - mark.board[1])
    }

    fn worst_miss(self, marks: &[Mark]) -> f64 {
        marks.iter().map(|mark| self.miss(mark)).fold(0.0, f64::max)
    }

    /// How many times longer it makes a picture one way than another; infinite if it mirrors it.
    fn stretch(self) -> f64 {
        let [a, b, c, d, ..] = self.0;
        let (turning, mirroring) = ((a + d).hypot(b - c), (a - d).hypot(b + c));
        match turning > mirroring {
            true => (turning + mirroring) / (turning - mirroring),
            false => f64::INFINITY,
        }
    }

    /// For many marks that nobody has checked, of which a few may be mere namesakes. Leaves those
    /// that agree.
    pub fn of_most(marks: &mut Vec<Mark>) -> Option<Matrix> {
        let least = (marks.len() / 2).max(3);
        loop {
            let matrix = Matrix::nearest(marks).filter(|_| marks.len() >= least)?;
            let worst = matrix.worst_miss(marks);
            if worst <= MOST_OFF {
                return (matrix.stretch() <= MOST_STRETCH).then_some(matrix);
            }
            marks.retain(|mark| matrix.miss(mark) <= (worst * 0.9).max(MOST_OFF));
        }
    }

    /// For a player's marks. Unless they `insist`, a fit that looks wrong is refused.
    pub fn of_all(marks: &[Mark], insist: bool) -> Result<Matrix> {
        if marks.len() > MOST_MARKS {
            let cause = format!("a picture takes {MOST_MARKS} marks at most");
            return Err(CliError::refused(cause).hint("three or four are enough"));
        }
        let matrix = Matrix::nearest(marks).ok_or_else(|| {
            CliError::refused("these marks do not fix the picture")
                .hint("name three or more that are far apart, and not in a line")
        })?;
        // A fit shares one mark's error among them all, so each shows only a part of it.
        let allowed = MOST_OFF * ((marks.len() - 2) as f64 / 5.0).min(1.0);
        if insist || matrix.worst_miss(marks) <= allowed && matrix.stretch() <= MOST_STRETCH {
            return Ok(matrix);
        }
        Err(match suspect(marks) {
            Some(Mark { name, .. }) => {
                CliError::refused(format!("the mark `{name}` does not agree with the others"))
                    .hint("correct its name, or drop it")
            }
            None => CliError::refused("these marks would stretch or mirror the picture")
                .hint("check each name; a fourth mark shows which is wrong"),
        })
    }
}

/// The one mark that spoils a fit, if there are enough to tell.
fn suspect(marks: &[Mark]) -> Option<&Mark> {
    // Any three marks fit exactly, so the rest are also judged by how little they stretch the picture.
    let fault = |left: usize| {
        let others = [&marks[..left], &marks[left + 1..]].concat();
        let without = Matrix::nearest(&others)?;
        let fault = without.stretch() + without.worst_miss(&others) / MOST_OFF;
        (fault < MOST_STRETCH + 1.0).then_some((fault, &marks[left]))
    };
    let faults = (0..marks.len()).filter_map(fault);
    faults.min_by(|a, b| a.0.total_cmp(&b.0)).map(|it| it.1)
}

/// The point of a place's name, of an open table's two figures, or of `X,Y` in the board's units.
pub fn locate(board: &Board, name: &str) -> Option<[f64; 2]> {
    if let Some(place) = board.places.iter().find(|place| place.name == name) {
        return Some([place.centre.x, place.centre.y].map(f64::from));
    }
    let figure = |text: &str| {
        text.trim_matches([' ', ','])
            .parse()
            .ok()
            .filter(|it: &f64| it.abs() < 1e7)
    };
    let Some(ruler) = &board.ruler else {
        let (x, y) = name.split_once(',')?;
        return Some([figure(x)?, figure(y)?]);
    };
    let (x, y) = name.split_once([' ', ','])?;
    let [left, foot, step] = [ruler.origin.x, ruler.origin.y, ruler.step].map(f64::from);
    Some([left + figure(x)? * step, foot - figure(y)? * step])
}
