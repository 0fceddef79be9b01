//! The policy's second stage, which corrects the logits of the likeliest moves.

use super::cells::BYTE_TOP;
use super::head::TOP;
use super::regions::Regions;
use super::{Views, Weights, one};
use crate::engine::board::Square;
use crate::engine::nnue::layout::*;
use crate::engine::nnue::reranker::{SHORTLIST, likeliest};
use crate::game::{Color, Direction};
use crate::toolbox::training::learner::samples::Example;
use crate::toolbox::training::learner::vector::{Floats, ZERO};

const LINES: usize = Direction::ALL.len();

/// A row for each move of the shortlist, and one for each of their lines.
type ByMove = [Floats; SHORTLIST];
type ByLine = [Floats; SHORTLIST * LINES];

/// The first row of the weights of each input of a move's first layer, apart from the head's.
const INPUTS: [usize; 5] = [
    MOVE_CELL.start,
    MOVE_CELL.start + WIDTH,
    MOVE_REGIONS.start,
    MOVE_REGIONS.start + WIDTH,
    MOVE_LINES.start,
];
const FROM_CELL: usize = 0;
const FROM_REGIONS: usize = 2;
const FROM_LINES: usize = 4;

/// The inputs of a line, by view.
#[derive(Clone, Copy, Default)]
struct Line {
    biases: [usize; 2],
    /// Among the example's cells. One that the view does not see is the blank after the last.
    neighbours: [[u16; 8]; 2],
}

pub(super) struct Reranker {
    /// The first `count` are the numbers of the moves.
    shortlist: [usize; SHORTLIST],
    count: usize,
    lines: [Line; SHORTLIST * LINES],
    maxima: [ByLine; 2],
    line_outputs: ByLine,
    inputs: [ByMove; INPUTS.len()],
    first: ByMove,
    second: ByMove,
}

impl Default for Reranker {
    fn default() -> Reranker {
        Reranker {
            shortlist: [0; _],
            count: 0,
            lines: [Line::default(); _],
            maxima: [[ZERO; _]; 2],
            line_outputs: [ZERO; _],
            inputs: [[ZERO; _]; _],
            first: [ZERO; _],
            second: [ZERO; _],
        }
    }
}

impl Reranker {
    /// Corrects the moves' `logits`, given the first layer of the `head`.
    #[inline(always)]
    pub(super) fn forward(
        &mut self,
        weights: &Weights,
        example: &Example,
        (cells, regions, head): (&[Views], &Regions, &Floats),
        logits: &mut [f32],
    ) {
        let fixed = logits.iter().map(|logit| (logit * one(ACTIVATION_BITS)) as i32);
        self.count = likeliest(fixed, &mut self.shortlist).len();
        let (rows, count) = (weights.rows, self.count);
        self.find_lines(example);
        self.forward_lines(weights, cells);
        for (place, &number) in self.shortlist[..count].iter().enumerate() {
            let around = regions.around(&example.cells[number]);
            for view in 0..2 {
                self.inputs[FROM_CELL + view][place] = cells[number][view];
                self.inputs[FROM_REGIONS + view][place] = around[view].clipped(0.0, BYTE_TOP);
            }
        }

        let mut shared = [rows[MOVE_BIAS.start]];
        weights.forward(MOVE_HEAD.start, &[*head], &mut shared);
        let (first, second) = (&mut self.first[..count], &mut self.second[..count]);
        first.fill(shared[0]);
        for (start, inputs) in INPUTS.into_iter().zip(&self.inputs) {
            weights.forward(start, &inputs[..count], first);
        }
        activate(first);
        second.fill(rows[MOVE_BIAS.start + 1]);
        weights.forward(MOVE_SECOND.start, first, second);
        activate(second);
        for (place, &number) in self.shortlist[..count].iter().enumerate() {
            logits[number] += first[place].dot(&rows[MOVE_OUTPUT.start])
                + second[place].dot(&rows[MOVE_OUTPUT.start + 1]);
        }
    }

    #[inline(always)]
    fn find_lines(&mut self, example: &Example) {
        let blank = example.cells.len() as u16;
        let mut numbers = [blank; Square::COUNT];
        example.cells.iter().zip(0..).for_each(|(cell, number)| numbers[cell.square] = number);
        let colors: [Color; 2] = [example.sample.mover, !example.sample.mover];
        for (&number, lines) in
            self.shortlist[..self.count].iter().zip(self.lines.chunks_mut(LINES))
        {
            for (direction, line) in Direction::ALL.into_iter().zip(lines) {
                let seen = example.lines[number][direction as usize];
                line.biases = [0, 1].map(|view| line_bias_row(view, seen.patterns[colors[view]]));
                let neighbours = seen.neighbours(example.cells[number].square, direction);
                for (place, (square, usable)) in neighbours.enumerate() {
                    for (neighbours, color) in line.neighbours.iter_mut().zip(colors) {
                        let is_seen = usable >> color as usize & 1 != 0;
                        neighbours[place] = if is_seen { numbers[square] } else { blank };
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn forward_lines(&mut self, weights: &Weights, cells: &[Views]) {
        let count = self.count * LINES;
        let outputs = &mut self.line_outputs[..count];
        for (line, output) in self.lines.iter().zip(&mut *outputs) {
            *output = weights.rows[line.biases[0]];
            output.add(&weights.rows[line.biases[1]]);
        }
        for (view, maxima) in self.maxima.iter_mut().enumerate() {
            for (line, maximum) in self.lines[..count].iter().zip(&mut *maxima) {
                let mut highest = ZERO;
                for &number in &line.neighbours[view] {
                    highest = highest.max(&cells[usize::from(number)][view]);
                }
                *maximum = highest;
            }
            weights.forward(LINE.start + view * WIDTH, &maxima[..count], outputs);
        }
        activate(outputs);
        for (outputs, total) in outputs.chunks(LINES).zip(&mut self.inputs[FROM_LINES]) {
            *total = ZERO;
            for output in outputs {
                total.add(output);
            }
        }
    }

    /// From the slopes by the corrected `logits`, adds to those by the features of the `cells` and of
    /// the `regions`, and returns that by the first layer of the `head`.
    #[inline(always)]
    pub(super) fn backward(
        &self,
        weights: &Weights,
        example: &Example,
        (cells, regions, head): (&[Views], &mut Regions, &Floats),
        logits: &[f32],
        cell_errors: &mut [Views],
        gradient: &mut [Floats],
    ) -> Floats {
        let (rows, count) = (weights.rows, self.count);
        let (mut first, mut second): (ByMove, ByMove) = ([ZERO; _], [ZERO; _]);
        for (place, &number) in self.shortlist[..count].iter().enumerate() {
            let error = logits[number];
            gradient[MOVE_OUTPUT.start].add_scaled(&self.first[place], error);
            gradient[MOVE_OUTPUT.start + 1].add_scaled(&self.second[place], error);
            first[place] = rows[MOVE_OUTPUT.start].scaled(error);
            second[place] =
                rows[MOVE_OUTPUT.start + 1].scaled(error).unclipped(&self.second[place], 0.0, TOP);
            gradient[MOVE_BIAS.start + 1].add(&second[place]);
        }
        let (first, second) = (&mut first[..count], &second[..count]);
        weights.backward(MOVE_SECOND.start, &self.first[..count], second, first, gradient);
        let (mut shared, mut head_error) = (ZERO, [ZERO]);
        for (error, output) in first.iter_mut().zip(&self.first) {
            *error = error.unclipped(output, 0.0, TOP);
            shared.add(error);
        }
        gradient[MOVE_BIAS.start].add(&shared);
        weights.backward(MOVE_HEAD.start, &[*head], &[shared], &mut head_error, gradient);

        let mut errors: [ByMove; INPUTS.len()] = [[ZERO; _]; _];
        for ((start, inputs), errors) in INPUTS.into_iter().zip(&self.inputs).zip(&mut errors) {
            weights.backward(start, &inputs[..count], first, errors, gradient);
        }
        for (place, &number) in self.shortlist[..count].iter().enumerate() {
            let mut around = [ZERO; 2];
            for (view, around) in around.iter_mut().enumerate() {
                cell_errors[number][view].add(&errors[FROM_CELL + view][place]);
                let input = &self.inputs[FROM_REGIONS + view][place];
                *around = errors[FROM_REGIONS + view][place].unclipped(input, 0.0, BYTE_TOP);
            }
            regions.add_error_around(&example.cells[number], &around);
        }
        self.backward_lines(weights, cells, &errors[FROM_LINES], cell_errors, gradient);
        head_error[0]
    }

    #[inline(always)]
    fn backward_lines(
        &self,
        weights: &Weights,
        cells: &[Views],
        move_errors: &ByMove,
        cell_errors: &mut [Views],
        gradient: &mut [Floats],
    ) {
        let lines = &self.lines[..self.count * LINES];
        let mut errors: ByLine = [ZERO; _];
        for (index, (line, error)) in lines.iter().zip(&mut errors).enumerate() {
            *error = move_errors[index / LINES].unclipped(&self.line_outputs[index], 0.0, TOP);
            for row in line.biases {
                gradient[row].add(error);
            }
        }
        let errors = &errors[..lines.len()];
        for (view, maxima) in self.maxima.iter().enumerate() {
            let (start, mut by_maximum): (_, ByLine) = (LINE.start + view * WIDTH, [ZERO; _]);
            weights.backward(start, &maxima[..lines.len()], errors, &mut by_maximum, gradient);
            for ((line, maximum), error) in lines.iter().zip(maxima).zip(&by_maximum) {
                let mut left = *error;
                for number in line.neighbours[view].map(usize::from) {
                    cell_errors[number][view]
                        .add(&left.take_where_equal(&cells[number][view], maximum));
                }
            }
        }
    }
}

#[inline(always)]
fn activate(totals: &mut [Floats]) {
    for total in totals {
        *total = total.clipped(0.0, TOP);
    }
}
