//! The games of an environment: one, or a vector of them.

use std::sync::{Mutex, MutexGuard};

use numpy::PyReadonlyArray1;
use pyo3::{
    exceptions::{PyOverflowError, PyRuntimeError},
    intern,
    prelude::*,
    types::{PyByteArray, PyDict},
};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use crate::{
    bad_value,
    config::Config,
    episode::Episode,
    sight::{self, Arrays, Slot, array},
};

/// Handing fewer games to another thread costs more than stepping them.
const LEAST_KEYS_PER_THREAD: usize = 256;
const LEAST_PLACEMENTS_PER_THREAD: usize = 4;

type Dict<'py> = Bound<'py, PyDict>;
type Array<'py> = Bound<'py, PyAny>;
type Count = fn(&Episode) -> i64;
/// Each game's seed and actions.
type History = Vec<(u64, Vec<u16>)>;

#[pyclass(frozen, module = "fourfive._native")]
pub(crate) struct Games {
    config: Config,
    threads: usize,
    /// Empty until the first reset.
    episodes: Mutex<Vec<Episode>>,
    /// With the process that made it: a forked one has none of its threads.
    pool: Mutex<Option<(u32, ThreadPool)>>,
}

impl Games {
    /// Waiting for the lock could hold the GIL against the thread that has it.
    fn episodes(&self) -> PyResult<MutexGuard<'_, Vec<Episode>>> {
        let busy = |_| PyRuntimeError::new_err("another thread is using this environment");
        self.episodes.try_lock().map_err(busy)
    }

    fn begun(&self) -> PyResult<MutexGuard<'_, Vec<Episode>>> {
        let episodes = Some(self.episodes()?).filter(|episodes| !episodes.is_empty());
        episodes.ok_or_else(|| PyRuntimeError::new_err("call reset first"))
    }

    fn check(&self, action: i64) -> PyResult<usize> {
        let count = self.config.actions();
        let within = usize::try_from(action)
            .ok()
            .filter(|action| *action < count);
        within.ok_or_else(|| {
            bad_value(format!(
                "an action is from 0 to {}, not {action}",
                count - 1
            ))
        })
    }

    fn arrays(&self, games: usize) -> Arrays {
        Arrays::new(self.config.layout, self.config.step.is_none(), games)
    }

    /// Starts the next episode in place of one that ended in the step before, as Gymnasium does.
    fn step_or_restart(
        &self,
        episode: &mut Episode,
        action: usize,
        slot: Slot<'_>,
    ) -> PyResult<()> {
        match episode.is_over() {
            true => *episode = Episode::new(&self.config, episode.next_seed())?,
            false => episode.step(&self.config, action)?,
        }
        episode.show(&self.config, slot);
        Ok(())
    }

    fn step_each(
        &self,
        episodes: &mut [Episode],
        actions: &[usize],
        arrays: &mut Arrays,
    ) -> PyResult<()> {
        let least = self
            .config
            .step
            .map_or(LEAST_PLACEMENTS_PER_THREAD, |_| LEAST_KEYS_PER_THREAD);
        let is_shared = self.threads > 1 && episodes.len() >= 2 * least;
        let mut work = episodes.iter_mut().zip(actions).zip(arrays.slots());
        let step = |((episode, action), slot): ((&mut Episode, &usize), Slot<'_>)| {
            self.step_or_restart(episode, *action, slot)
        };
        if !is_shared {
            return work.try_for_each(step);
        }
        let mut pool = self.pool.lock().expect("no step panics");
        if let Some(inherited) = pool.take_if(|(process, _)| *process != std::process::id()) {
            std::mem::forget(inherited);
        }
        if pool.is_none() {
            let made = ThreadPoolBuilder::new().num_threads(self.threads).build();
            *pool = Some((std::process::id(), made.map_err(bad_value)?));
        }
        let (work, (_, pool)): (Vec<_>, _) =
            (work.collect(), pool.as_ref().expect("it was just made"));
        pool.install(|| work.into_par_iter().with_min_len(least).try_for_each(step))
    }

    fn observe<'py>(
        &self,
        py: Python<'py>,
        episodes: &[Episode],
        arrays: Arrays,
        is_vector: bool,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        let games = is_vector.then_some(episodes.len());
        let ((seen, mask), info) = (arrays.into_python(py, games)?, PyDict::new(py));
        let counts: [(_, Count); 3] = [
            (intern!(py, "lines"), |it| it.game().lines().into()),
            (intern!(py, "pieces"), |it| it.game().pieces().into()),
            (intern!(py, "score"), |it| it.game().score() as i64),
        ];
        for (name, count) in counts {
            match games {
                Some(_) => info.set_item(
                    name,
                    array(py, games, &[], episodes.iter().map(count).collect()),
                )?,
                None => info.set_item(name, count(&episodes[0]))?,
            }
        }
        if let Some(mask) = mask {
            info.set_item(intern!(py, "action_mask"), mask)?;
            let (name, illegal) = (
                intern!(py, "illegal_action"),
                episodes.iter().map(|it| it.last.illegal),
            );
            match games {
                Some(_) => info.set_item(name, array(py, games, &[], illegal.collect()))?,
                None => info.set_item(name, episodes[0].last.illegal)?,
            }
        }
        if is_vector {
            // Gymnasium marks the games for which each entry holds.
            for name in info.keys() {
                // Formatting a Python object would swallow a pending Ctrl+C.
                info.set_item(
                    format!("_{}", name.extract::<&str>()?),
                    array(py, games, &[], vec![true; episodes.len()]),
                )?;
            }
        }
        Ok((seen, info))
    }

    fn show(&self, episodes: &[Episode]) -> Arrays {
        let mut arrays = self.arrays(episodes.len());
        for (episode, slot) in episodes.iter().zip(arrays.slots()) {
            episode.show(&self.config, slot);
        }
        arrays
    }
}

#[pymethods]
impl Games {
    #[new]
    fn new(arguments: &str, threads: usize) -> PyResult<Self> {
        Ok(Self {
            config: Config::read(arguments)?,
            threads,
            episodes: Mutex::default(),
            pool: Mutex::default(),
        })
    }

    /// The rows, the columns, the pieces that are seen, and the actions.
    fn sizes(&self) -> (usize, usize, usize, usize) {
        let layout = self.config.layout;
        (
            layout.rows,
            layout.width,
            layout.pieces,
            self.config.actions(),
        )
    }

    /// A game without a seed follows from its last one. One that is not `chosen` goes on.
    fn reset<'py>(
        &self,
        py: Python<'py>,
        seeds: Vec<Option<u64>>,
        chosen: Vec<bool>,
        is_vector: bool,
    ) -> PyResult<(Dict<'py>, Dict<'py>)> {
        let mut episodes = self.episodes()?;
        let mut fresh = Vec::new();
        for (index, (seed, is_chosen)) in seeds.into_iter().zip(chosen).enumerate() {
            let last = episodes.get_mut(index);
            if is_chosen || last.is_none() {
                let seed = seed.or(last.as_ref().map(|last| last.next_seed()));
                last.map(Episode::close).transpose()?;
                let seed =
                    seed.ok_or_else(|| bad_value("the first reset needs a seed for each game"))?;
                fresh.push((index, Episode::new(&self.config, seed)?));
            }
        }
        for (index, episode) in fresh {
            match episodes.get_mut(index) {
                Some(last) => *last = episode,
                None => episodes.push(episode),
            }
        }
        self.observe(py, &episodes, self.show(&episodes), is_vector)
    }

    fn step<'py>(
        &self,
        py: Python<'py>,
        action: &Bound<'py, PyAny>,
    ) -> PyResult<(Dict<'py>, f64, bool, bool, Dict<'py>)> {
        let action = action.extract().map_err(|error: PyErr| {
            match error.is_instance_of::<PyOverflowError>(py) {
                true => bad_value("the action is far outside the action space"),
                false => error,
            }
        })?;
        let (action, mut episodes) = (self.check(action)?, self.begun()?);
        episodes[0].step(&self.config, action)?;
        let ((seen, info), last) = (
            self.observe(py, &episodes, self.show(&episodes), false)?,
            episodes[0].last,
        );
        Ok((seen, last.reward, last.terminated, last.truncated, info))
    }

    fn step_all<'py>(
        &self,
        py: Python<'py>,
        actions: PyReadonlyArray1<'py, i64>,
    ) -> PyResult<(Dict<'py>, Array<'py>, Array<'py>, Array<'py>, Dict<'py>)> {
        let actions: Vec<_> = actions
            .as_array()
            .iter()
            .map(|action| self.check(*action))
            .collect::<PyResult<_>>()?;
        let mut guard = self.begun()?;
        let (episodes, games) = (guard.as_mut_slice(), Some(actions.len()));
        if actions.len() != episodes.len() {
            return Err(bad_value(format!(
                "{} games need as many actions, not {}",
                episodes.len(),
                actions.len()
            )));
        }
        let mut arrays = self.arrays(episodes.len());
        py.detach(|| self.step_each(episodes, &actions, &mut arrays))?;
        let ((seen, info), last) = (self.observe(py, episodes, arrays, true)?, || {
            episodes.iter().map(|it| it.last)
        });
        Ok((
            seen,
            array(py, games, &[], last().map(|it| it.reward).collect()),
            array(py, games, &[], last().map(|it| it.terminated).collect()),
            array(py, games, &[], last().map(|it| it.truncated).collect()),
            info,
        ))
    }

    fn masks<'py>(&self, py: Python<'py>) -> PyResult<Option<Array<'py>>> {
        let episodes = self.begun()?;
        Ok(self
            .show(&episodes)
            .into_python(py, Some(episodes.len()))?
            .1)
    }

    /// The records of all games, and how many each has.
    fn afterstates<'py>(&self, py: Python<'py>) -> PyResult<(Bound<'py, PyByteArray>, Vec<usize>)> {
        let mut guard = self.begun()?;
        let episodes = guard.as_mut_slice();
        let records = |it: &mut Episode| {
            sight::afterstates(self.config.layout, it.game().board(), &it.offers)
        };
        let bytes = py.detach(|| {
            episodes
                .iter_mut()
                .map(records)
                .collect::<Vec<_>>()
                .concat()
        });
        Ok((
            PyByteArray::new(py, &bytes),
            episodes.iter().map(|it| it.offers.len()).collect(),
        ))
    }

    /// Each game's rows as text, top first, with the falling piece in small letters.
    fn pictures(&self) -> PyResult<Vec<Vec<String>>> {
        let rows = self.config.layout.rows;
        let picture = |episode: &Episode| {
            let (game, mut text) = (episode.game(), episode.game().grid().text_rows(rows as u8));
            for (cell, piece) in game
                .falling()
                .iter()
                .flat_map(|at| at.cells().map(|cell| (cell, at.piece())))
            {
                if let Some(row) = rows.checked_sub(cell.y as usize + 1) {
                    let x = cell.x as usize;
                    text[row].replace_range(x..=x, &piece.to_string().to_lowercase());
                }
            }
            text
        };
        Ok(self.begun()?.iter().map(picture).collect())
    }

    fn history(&self) -> PyResult<History> {
        Ok(self
            .episodes()?
            .iter()
            .map(|it| (it.seed, it.actions.clone()))
            .collect())
    }

    /// Plays the games of a [`history`](Self::history) again.
    fn restore(&self, history: History) -> PyResult<()> {
        let replay = |(seed, actions): (u64, Vec<u16>)| {
            let mut episode = Episode::new(&self.config, seed)?;
            for action in actions {
                episode.step(&self.config, self.check(action.into())?)?;
            }
            Ok(episode)
        };
        *self.episodes()? = history.into_iter().map(replay).collect::<PyResult<_>>()?;
        Ok(())
    }

    /// Ends the logs.
    fn close(&self) -> PyResult<()> {
        self.episodes()?.iter_mut().try_for_each(Episode::close)
    }
}
