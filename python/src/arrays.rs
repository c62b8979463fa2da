//! The NumPy arrays that a vector environment returns, with a row for each environment.

use numpy::{Element, PyArray1, PyArrayDyn, PyArrayMethods, PyReadwriteArrayDyn, dtype};
use pyo3::exceptions::PyValueError;
use pyo3::intern;
use pyo3::prelude::*;
use pyo3::sync::PyOnceLock;
use pyo3::types::PyDict;
use tilekeep_engine::grid::{Pos, Size};

const LONGEST_SIDE: i64 = 1000;
const SMALL_BYTES: usize = 8192;

pub fn window_of((rows, cols): (i64, i64)) -> PyResult<Size> {
    if [rows, cols].iter().all(|side| (1..=LONGEST_SIDE).contains(side)) {
        return Ok(Size::new(rows as i32, cols as i32));
    }
    let expected = format!("expected 1 to {LONGEST_SIDE} rows and columns");
    Err(PyValueError::new_err(format!("a window cannot be {rows} by {cols} ({expected})")))
}

/// The player's row and column in planes whose top left is at `origin`.
pub fn player(at: Pos, origin: Pos) -> [i32; 2] {
    [at.row - origin.row, at.col - origin.col]
}

/// The lengths of a row's axes, for the arrays whose rows have any.
pub struct Shapes {
    /// A game has either these or `wide_planes`, and none of the others.
    pub planes: [usize; 3],
    pub wide_planes: [usize; 3],
    pub numbers: usize,
    pub actions: usize,
}

/// Lists the arrays once, for [`Arrays`], which owns them, and [`Rows`], which borrows a part.
macro_rules! arrays {
    ($shapes:ident; $($name:ident: $element:ty = $shape:expr,)*) => {
        pub struct Arrays<'py> {
            rows: usize,
            $($name: PyReadwriteArrayDyn<'py, $element>,)*
        }

        pub struct Rows<'a> {
            count: usize,
            $(pub $name: &'a mut [$element],)*
        }

        /// New arrays by their names. Every element must be written before Python sees them.
        pub fn allocate(py: Python, rows: usize, $shapes: &Shapes) -> PyResult<Py<PyDict>> {
            let dict = PyDict::new(py);
            $(dict.set_item(intern!(py, stringify!($name)), empty::<$element>(py, rows, &$shape)?)?;)*
            add_info_masks(&dict, rows)?;
            Ok(dict.unbind())
        }

        impl<'py> Arrays<'py> {
            /// Borrows what [`allocate`] gave.
            pub fn from_dict(rows: usize, dict: &Bound<'py, PyDict>) -> PyResult<Self> {
                let array = |name| dict.as_any().get_item(name);
                Ok(Self {
                    rows,
                    $($name: array(intern!(dict.py(), stringify!($name)))?
                        .cast_into::<PyArrayDyn<$element>>()?
                        .try_readwrite()?,)*
                })
            }

            pub fn rows(&mut self) -> PyResult<Rows<'_>> {
                Ok(Rows { count: self.rows, $($name: self.$name.as_slice_mut()?,)* })
            }
        }

        impl Rows<'_> {
            /// Splits them into parts of `most` rows, and perhaps a smaller one.
            pub fn chunks(mut self, most: usize) -> impl Iterator<Item = Self> {
                $(let $name = self.$name.len() / self.count;)*
                (0..self.count).step_by(most).map(move |first| {
                    let count = most.min(self.count - first);
                    Self { count, $($name: take(&mut self.$name, $name * count),)* }
                })
            }
        }
    };
}

arrays! {
    shapes;
    planes: u8 = shapes.planes,
    wide_planes: i16 = shapes.wide_planes,
    numbers: i32 = [shapes.numbers],
    player: i32 = [2],
    action_mask: i8 = [shapes.actions],
    reward: f64 = [],
    terminated: bool = [],
    truncated: bool = [],
    won: bool = [],
    turns: i64 = [],
    par: i64 = [],
    score: i64 = [],
    level: i64 = [],
}

/// Gymnasium pairs each `key` of an info with a `_key`, which says which environments have it. After
/// a step all do.
fn add_info_masks(dict: &Bound<PyDict>, rows: usize) -> PyResult<()> {
    let (py, all) = (dict.py(), vec![true; rows]);
    macro_rules! add {
        ($($key:literal)*) => {
            $(dict.set_item(intern!(py, $key), PyArray1::from_slice(py, &all))?;)*
        };
    }
    add!("_action_mask" "_won" "_turns" "_par" "_score" "_level");
    Ok(())
}

/// Clearing a large array would add a pass over it on one thread, so that is left to its writers.
/// A small one is cleared sooner than Python is called.
fn empty<'py, T: Element>(
    py: Python<'py>,
    rows: usize,
    row: &[usize],
) -> PyResult<Bound<'py, PyArrayDyn<T>>> {
    static EMPTY: PyOnceLock<Py<PyAny>> = PyOnceLock::new();
    let shape = [&[rows], row].concat();
    Ok(if shape.iter().product::<usize>() * size_of::<T>() <= SMALL_BYTES {
        PyArrayDyn::zeros(py, shape, false)
    } else {
        EMPTY.import(py, "numpy", "empty")?.call1((shape, dtype::<T>(py)))?.cast_into()?
    })
}

/// Splits off the first `length` elements.
#[inline(always)]
pub fn take<'a, T>(elements: &mut &'a mut [T], length: usize) -> &'a mut [T] {
    elements.split_off_mut(..length).expect("there is a row for each environment")
}
