//! Runs jobs on several threads, with their results in order and in bounded memory.
//!
//! The thread that submits the jobs does some of them too, and results are taken by whichever thread
//! has the turn. A thread only for reading or for writing would sleep and wake for every job, which
//! makes `batch` slower on two cores than on one.

use std::collections::VecDeque;
use std::sync::mpsc::{self, SyncSender, TrySendError};
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};
use std::{iter, thread};

/// How many results of one job may wait for its turn. With more, the job waits too.
const PARTS: usize = 8;

/// What a job calls with each of its results.
pub type Emit<'a, R> = &'a dyn Fn(R);

/// A job and its number.
type Job<'a, R> = (usize, Box<dyn FnOnce(Emit<'_, R>) + Send + 'a>);

/// Takes the jobs of a pipeline.
pub struct Queue<'q, 'a, R> {
    turns: &'q Turns<'q, R>,
    /// The way to the other threads, if there are any.
    workers: Option<SyncSender<Job<'a, R>>>,
    /// The most jobs that may be in hand at once.
    room: usize,
}

impl<'a, R> Queue<'_, 'a, R> {
    /// Hands a job to a worker, or does it here if they have enough. This waits while too many jobs are
    /// ahead of it.
    pub fn submit(&self, job: impl FnOnce(Emit<'_, R>) + Send + 'a) {
        let Some(workers) = &self.workers else { return self.run_here(job) };
        let sent = workers.try_send((self.turns.admit(self.room), Box::new(job)));
        if let Err(TrySendError::Full((number, job)) | TrySendError::Disconnected((number, job))) =
            sent
        {
            self.turns.run(number, job);
        }
    }

    /// Does a job on this thread, when all before it are done. That is for one which takes much memory.
    pub fn run_here(&self, job: impl FnOnce(Emit<'_, R>)) {
        self.turns.run(self.turns.admit(1), job);
    }
}

/// Has so many `threads` do the jobs that `feed` submits, of which up to `lead` for each thread may wait
/// to be started. `take` gets their results in order, each as soon as its turn comes. Where no thread
/// can start, this one does it all.
pub fn run<'a, R: Send + 'a, X>(
    threads: usize,
    lead: usize,
    mut take: impl FnMut(R) + Send,
    feed: impl FnOnce(&Queue<'_, 'a, R>) -> X,
) -> X {
    let state = Mutex::new(State { take: &mut take, first: 0, jobs: VecDeque::new() });
    let turns = &Turns { state, advanced: Condvar::new() };
    let (workers, jobs) = mpsc::sync_channel::<Job<'a, R>>(lead * threads);
    let jobs = Mutex::new(jobs);
    let next = || jobs.lock().ok()?.recv().ok();
    let work = || iter::from_fn(next).for_each(|(number, job)| turns.run(number, job));
    thread::scope(|scope| {
        let started = (1..threads).flat_map(|_| thread::Builder::new().spawn_scoped(scope, work));
        let workers = (started.count() > 0).then_some(workers);
        let outcome = feed(&Queue { turns, workers, room: 3 * lead * threads });
        work();
        outcome
    })
}

/// Keeps the results of the jobs in hand until their turn.
struct Turns<'t, R> {
    state: Mutex<State<'t, R>>,
    /// Is notified when the turn passes on.
    advanced: Condvar,
}

struct State<'t, R> {
    take: &'t mut (dyn FnMut(R) + Send),
    /// The number of the job that has the turn, which is the first of the `jobs`.
    first: usize,
    jobs: VecDeque<Pending<R>>,
}

struct Pending<R> {
    results: Vec<R>,
    is_done: bool,
}

impl<'t, R> Turns<'t, R> {
    /// Waits until fewer than `room` jobs are in hand, and gives the next one its number.
    fn admit(&self, room: usize) -> usize {
        let mut state = self.when(|state| state.jobs.len() < room);
        state.jobs.push_back(Pending { results: Vec::new(), is_done: false });
        state.first + state.jobs.len() - 1
    }

    fn run(&self, number: usize, job: impl FnOnce(Emit<'_, R>)) {
        job(&|result| self.update(number, |job| job.results.push(result)));
        self.update(number, |job| job.is_done = true);
    }

    /// Makes a `change` to the job with this `number`, and takes every result whose turn has come.
    fn update(&self, number: usize, change: impl FnOnce(&mut Pending<R>)) {
        let mut state = self.when(|state| state.jobs[number - state.first].results.len() < PARTS);
        let State { take, first, jobs } = &mut *state;
        change(&mut jobs[number - *first]);
        while let Some(job) = jobs.front_mut() {
            job.results.drain(..).for_each(&mut *take);
            if !job.is_done {
                break;
            }
            jobs.pop_front();
            *first += 1;
            self.advanced.notify_all();
        }
    }

    fn when(&self, is_ready: impl Fn(&State<'t, R>) -> bool) -> MutexGuard<'_, State<'t, R>> {
        let state = self.state.lock().unwrap_or_else(PoisonError::into_inner);
        self.advanced
            .wait_while(state, |state| !is_ready(state))
            .unwrap_or_else(PoisonError::into_inner)
    }
}

#[cfg(test)]
mod tests {
    use super::{PARTS, run};

    #[test]
    fn results_keep_their_order_on_any_number_of_threads() {
        let parts = |job: usize| (0..job % (3 * PARTS)).map(move |part| (job, part));
        for threads in 1..=5 {
            let mut taken = Vec::new();
            let take = |result| taken.push(result);
            run(threads, 1, take, |queue| {
                for job in 0..500 {
                    if job % 37 == 0 {
                        queue.run_here(|emit| parts(job).for_each(emit));
                    } else {
                        queue.submit(move |emit| parts(job).for_each(emit));
                    }
                }
            });
            assert!(taken.into_iter().eq((0..500).flat_map(parts)), "on {threads} threads");
        }
    }
}
