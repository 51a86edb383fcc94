//! A workbook in the place of a spreadsheet: opened, changed and saved without the program's help.

use std::collections::BTreeMap;

use calamine::{Data, Reader, Xlsx, open_workbook};
use rust_xlsxwriter::{Format, Formula, Workbook};

use super::{Rows, address, find};
use crate::player::Player;

/// What a spreadsheet may make of a cell, other than text.
#[derive(Clone, Copy)]
pub enum Typed {
    /// With the format in which it is shown.
    Number(f64, &'static str),
    /// With the value that was saved for it.
    Formula(&'static str, &'static str),
}

#[derive(Clone, Default)]
pub struct Book {
    pub sheets: Vec<(String, Rows)>,
    typed: BTreeMap<(String, (usize, usize)), Typed>,
}

impl Book {
    /// A scenario as the program exports it, which must be text in every cell.
    pub fn of(player: &Player, scenario: &str) -> Book {
        let name = format!("{scenario}.xlsx");
        player.ok(&["scenario", "export", scenario, "-o", &name]);
        let mut xlsx: Xlsx<_> = open_workbook(player.path(&name)).unwrap();
        let text = |cell: &Data| match cell {
            Data::String(text) => text.clone(),
            Data::Empty => String::new(),
            other => panic!("{other:?} is no text"),
        };
        let mut book = Book::default();
        for (name, cells) in xlsx.worksheets() {
            assert!(xlsx.worksheet_formula(&name).unwrap().is_empty());
            let rows = cells.rows().map(|row| row.iter().map(text).collect());
            book.sheets.push((name, rows.collect()));
        }
        book
    }

    pub fn with_sheet(mut self, name: &str, rows: Rows) -> Book {
        self.sheets.push((name.into(), rows));
        self
    }

    #[track_caller]
    pub fn rows(&mut self, sheet: &str) -> &mut Rows {
        let found = self.sheets.iter_mut().find(|(name, _)| name == sheet);
        &mut found.expect(sheet).1
    }

    /// Returns the cell's address.
    #[track_caller]
    pub fn set(&mut self, sheet: &str, key: &str, heading: &str, text: &str) -> String {
        let (row, column) = find(self.rows(sheet), key, heading);
        self.rows(sheet)[row][column] = text.into();
        address((row, column))
    }

    /// Returns the cell's address.
    #[track_caller]
    pub fn set_typed(&mut self, sheet: &str, key: &str, heading: &str, typed: Typed) -> String {
        let at = find(self.rows(sheet), key, heading);
        self.typed.insert((sheet.into(), at), typed);
        address(at)
    }

    /// As if each cell were typed anew into a sheet with no formats, where `01.04` is a number.
    pub fn with_numbers(mut self) -> Book {
        for (name, rows) in &self.sheets {
            for (row, cells) in rows.iter().enumerate() {
                for (column, cell) in cells.iter().enumerate() {
                    if let Ok(number) = cell.parse() {
                        let typed = Typed::Number(number, "General");
                        self.typed.insert((name.clone(), (row, column)), typed);
                    }
                }
            }
        }
        self
    }

    pub fn bytes(&self) -> Vec<u8> {
        let mut workbook = Workbook::new();
        for (name, rows) in &self.sheets {
            let sheet = workbook.add_worksheet().set_name(name).unwrap();
            for (row, cells) in rows.iter().enumerate() {
                for (column, text) in cells.iter().enumerate() {
                    let typed = self.typed.get(&(name.clone(), (row, column)));
                    let (row, column) = (row as u32, column as u16);
                    let written = match typed.copied() {
                        Some(Typed::Number(number, format)) => {
                            let format = Format::new().set_num_format(format);
                            sheet.write_number_with_format(row, column, number, &format)
                        }
                        Some(Typed::Formula(formula, value)) => {
                            let formula = Formula::new(formula).set_result(value);
                            sheet.write_formula(row, column, formula)
                        }
                        None => sheet.write_string(row, column, text),
                    };
                    written.unwrap();
                }
            }
        }
        workbook.save_to_buffer().unwrap()
    }

    pub fn save<'a>(&self, player: &Player, name: &'a str) -> &'a str {
        player.save(name, self.bytes())
    }
}
