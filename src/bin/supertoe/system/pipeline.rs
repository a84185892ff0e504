//! Runs jobs on several threads, with their results in order and in bounded memory.

use std::sync::Mutex;
use std::sync::mpsc::{self, Receiver, Sender, SyncSender};
use std::thread::{self, Builder};

use super::jobs;

/// How many results of one job may wait for its turn. With more, the job waits too.
const PARTS: usize = 8;

/// What a job calls with each of its results.
pub type Emit<'a, R> = &'a dyn Fn(R);

type Job<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Takes the jobs of a pipeline.
pub struct Queue<'q, 'a, R> {
    take: Emit<'q, R>,
    /// The way to the workers, and to the thread that takes each job's results in turn.
    threads: Option<(Sender<Job<'a>>, SyncSender<Receiver<R>>)>,
}

impl<'a, R: Send + 'a> Queue<'_, 'a, R> {
    pub fn has_workers(&self) -> bool {
        self.threads.is_some()
    }

    /// Hands a job to a worker. This waits while too many jobs are ahead of it.
    pub fn submit(&self, job: impl FnOnce(Emit<'_, R>) + Send + 'a) {
        let Some((jobs, turns)) = &self.threads else { return job(self.take) };
        let (results, turn) = mpsc::sync_channel(PARTS);
        let _ = jobs.send(Box::new(move || job(&|result| drop(results.send(result)))));
        let _ = turns.send(turn);
    }

    /// Does a job on this thread, and waits for its turn. That is for one which takes much memory.
    pub fn run_here(&self, job: impl FnOnce(Emit<'_, R>)) {
        let Some((_, turns)) = &self.threads else { return job(self.take) };
        let (results, turn) = mpsc::sync_channel(0);
        let _ = turns.send(turn);
        job(&|result| drop(results.send(result)));
    }
}

/// Has so many `workers` do the jobs that `feed` submits, of which up to `lead` for each worker may wait
/// for their turn. `take` gets their results in order, each as soon as its turn comes. With one worker,
/// or where no thread can start, this thread does it all.
pub fn run<'a, R: Send + 'a, X>(
    workers: usize,
    lead: usize,
    take: impl FnMut(R) + Send,
    feed: impl FnOnce(&Queue<'_, 'a, R>) -> X,
) -> X {
    let (jobs, queue) = mpsc::channel::<Job<'a>>();
    let (turns, waiting) = mpsc::sync_channel::<Receiver<R>>(lead * workers);
    let (queue, take) = (Mutex::new(queue), Mutex::new(take));
    let take = &|result| _ = take.lock().map(|mut take| take(result));
    let next = || queue.lock().ok()?.recv().ok();
    let work = || jobs::run(workers, |_| std::iter::from_fn(next).for_each(|job| job()));
    thread::scope(|scope| {
        let has_started = workers > 1
            && Builder::new()
                .spawn_scoped(scope, || waiting.into_iter().flatten().for_each(take))
                .is_ok()
            && Builder::new().spawn_scoped(scope, work).is_ok();
        feed(&Queue { take, threads: has_started.then_some((jobs, turns)) })
    })
}
