use futures::future::join_all;
use nudge_api::*;

use crate::fixture::Fixture;

async fn queue(board: &Fixture) -> Job {
    let card_id = board.add("Sort the receipts").await.id;
    board.owner.call(StartJob { card_id, agent: Some("claude".into()), ..StartJob::default() }).await.unwrap().job
}

async fn claim(runner: &Link, id: &str) -> Option<Assignment> {
    runner.call(ClaimJob { runner_id: id.into() }).await.unwrap().assignment
}

fn attempt(assignment: &Assignment) -> Attempt {
    Attempt { job_id: assignment.job.id.clone(), number: assignment.job.attempt }
}

async fn finish(board: &Fixture, assignment: &Assignment, outcome: Outcome) -> Result<Done> {
    board.runner.call(FinishJob { attempt: attempt(assignment), outcome }).await
}

async fn current(board: &Fixture, job: &Job) -> Job {
    board.owner.call(GetJob { job_id: job.id.clone() }).await.unwrap().job
}

fn card_of(job: &Job) -> &str {
    job.card_id.as_deref().unwrap()
}

fn success() -> Outcome {
    Outcome::Succeeded { answer: "Sorted.".into() }
}

on_both! {
    async fn a_job_takes_its_card_to_review(board) {
        let job = queue(board).await;
        assert_eq!(board.stage(card_of(&job)).await, Some(Stage::InProgress));
        let again = board.owner.call(StartJob { card_id: card_of(&job).into(), ..StartJob::default() }).await;
        assert_eq!(again.unwrap_err().code, ErrorCode::Conflict);
        assert_eq!(board.owner.call(ListJobs::default()).await.unwrap().jobs.len(), 1);

        let assignment = claim(&board.runner, "a").await.unwrap();
        for text in ["Sort", "Sorted."] {
            let entries = vec![Entry { index: 0, body: EntryBody::Agent { text: text.into(), continues: false } }];
            board.runner.call(ReportJobEntries { attempt: attempt(&assignment), entries }).await.unwrap();
        }
        finish(board, &assignment, success()).await.unwrap();
        assert_eq!(current(board, &job).await.answer.as_deref(), Some("Sorted."));
        assert_eq!(board.stage(card_of(&job)).await, Some(Stage::Review));
        for (since, count) in [(None, 1), (Some(1), 1), (Some(2), 0)] {
            let range = Some(TranscriptRange { since, ..TranscriptRange::default() });
            let transcript = board.owner.call(GetJobTranscript { job_id: job.id.clone(), range }).await.unwrap();
            assert_eq!(transcript.entries.len(), count);
        }
    }

    async fn racing_runners_never_share_a_job(board) {
        for _ in 0..6 {
            queue(board).await;
        }
        let runners = [board.runner.clone(), board.through_other(CallerKind::Runner)];
        let claims = join_all((0..12).map(async |number| claim(&runners[number % 2], &number.to_string()).await)).await;
        let attempts: Vec<_> = claims.into_iter().flatten().map(|assignment| assignment.job.attempt).collect();
        assert_eq!(attempts, [1; 6]);
    }

    async fn an_expired_lease_goes_to_another_runner_and_the_stale_attempt_is_refused(board) {
        let job = queue(board).await;
        let stale = claim(&board.runner, "a").await.unwrap();
        assert!(claim(&board.runner, "b").await.is_none());
        board.execute("UPDATE jobs SET lease_ends_at = 0");
        assert!(claim(&board.runner, "a").await.is_none());
        let fresh = claim(&board.runner, "b").await.unwrap();
        assert_eq!(finish(board, &stale, success()).await.unwrap_err().code, ErrorCode::Conflict);
        assert!(board.service.authenticate(&stale.token).await.unwrap().is_none());
        finish(board, &fresh, success()).await.unwrap();
        assert_eq!(current(board, &job).await.attempt, 2);
    }

    async fn a_job_that_keeps_crashing_its_runner_fails_and_can_be_retried(board) {
        let job = queue(board).await;
        for expected in [JobState::Queued, JobState::Queued, JobState::Failed] {
            claim(&board.runner, "a").await.unwrap();
            board.runner.call(RegisterRunner { runner_id: "a".into(), ..RegisterRunner::default() }).await.unwrap();
            assert_eq!(current(board, &job).await.state, expected);
        }
        let retried = board.owner.call(RetryJob { job_id: job.id }).await.unwrap().job;
        assert_eq!((retried.state, retried.error), (JobState::Queued, None));
    }

    async fn stop_kills_the_token_at_once_and_returns_the_card(board) {
        let job = queue(board).await;
        let assignment = claim(&board.runner, "a").await.unwrap();
        let caller = board.service.authenticate(&assignment.token).await.unwrap().unwrap();
        let agent = Link::local(board.service.clone(), caller);
        assert_eq!(agent.call(GetCard::default()).await.unwrap().card.id, card_of(&job));
        assert!(board.owner.call(CancelJob { job_id: job.id.clone() }).await.unwrap().job.stopping);
        assert_eq!(agent.call(GetCard::default()).await.unwrap_err().code, ErrorCode::Unauthenticated);
        finish(board, &assignment, Outcome::Stopped).await.unwrap();
        assert_eq!(board.stage(card_of(&job)).await, Some(Stage::Backlog));
    }

    async fn an_output_file_needs_its_reservation_and_outlives_a_failure(board) {
        let job = queue(board).await;
        let assignment = claim(&board.runner, "a").await.unwrap();
        let reserve = async |name: &str| {
            let (name, content_type, fingerprint) = (name.into(), "text/plain".into(), nudge_system::secret::fingerprint("abc"));
            let request = ReserveArtifact { attempt: attempt(&assignment), name, content_type, size: 3, fingerprint };
            board.runner.call(request).await.unwrap().upload_id
        };
        let send = async |upload_id: &String, data: &str| {
            let upload = UploadArtifact { attempt: attempt(&assignment), upload_id: upload_id.clone(), data: data.into() };
            board.runner.call(upload).await?;
            board.runner.call(ConfirmArtifact { attempt: attempt(&assignment), upload_id: upload_id.clone() }).await
        };
        let (kept, late) = (reserve("kept").await.unwrap(), reserve("late").await.unwrap());
        assert!(send(&kept, "eHl6").await.is_err());
        send(&kept, "YWJj").await.unwrap();
        board.execute("UPDATE artifacts SET expires_at = 1 WHERE expires_at IS NOT NULL");
        assert_eq!(send(&late, "YWJj").await.unwrap_err().code, ErrorCode::Conflict);
        assert_eq!(reserve("kept").await, None);

        let stale = reserve("stale").await.unwrap();
        let problem = Problem::new(ProblemKind::AgentFailed, "Broke.");
        finish(board, &assignment, Outcome::Failed { problem }).await.unwrap();
        assert_eq!(send(&stale, "YWJj").await.unwrap_err().code, ErrorCode::Conflict);
        assert_eq!(current(board, &job).await.artifacts.iter().map(|file| &file.id).collect::<Vec<_>>(), [&kept]);
        assert_eq!(board.owner.call(GetArtifact { artifact_id: kept, preview: None }).await.unwrap().data, "YWJj");
    }

    async fn an_equal_dispatch_is_new_only_when_asked_for_after_the_first_completed(board) {
        let job = queue(board).await;
        let assignment = claim(&board.runner, "a").await.unwrap();
        let begin = async |again| {
            let (workflow, branch, key) = ("CI".into(), "main".into(), "key".into());
            let request = BeginPipeline { attempt: attempt(&assignment), workflow, branch, input_names: Vec::new(), key, again };
            board.runner.call(request).await.unwrap()
        };
        let first = begin(false).await;
        assert!(first.is_new && !begin(true).await.is_new);
        let run = PipelineRun { state: PipelineState::Completed, ..PipelineRun::default() };
        board.runner.call(ReportPipeline { job_id: job.id, pipeline_id: first.pipeline.id, run }).await.unwrap();
        assert!(!begin(false).await.is_new && begin(true).await.is_new);
    }

    async fn a_card_starts_once_when_its_time_has_come_and_what_it_waits_for_is_done(board) {
        let (first, second) = (board.add("First").await.id, board.add("Second").await.id);
        let wait = |card_id: &String, other: &String| {
            let (when, waits_for) = (Some("every day at 9".into()), Some(vec![other.clone()]));
            board.owner.call(SetAutoStart { card_id: card_id.clone(), when, waits_for, ..SetAutoStart::default() })
        };
        let due_at = wait(&second, &first).await.unwrap().card.auto_start.unwrap().next_at;
        assert!(wait(&first, &second).await.unwrap_err().message.contains("each other"));
        assert_eq!(board.runner.call(ClaimJob { runner_id: "a".into() }).await.unwrap().next_due_at, due_at);
        board.execute("UPDATE cards SET starts_at = starts_at - 259200000");
        assert!(claim(&board.runner, "a").await.is_none());
        board.owner.call(SetCardCompleted { card_id: first, completed: true }).await.unwrap();
        finish(board, &claim(&board.runner, "a").await.unwrap(), success()).await.unwrap();
        assert!(claim(&board.runner, "a").await.is_none());
        assert_eq!(board.card(&second).await.auto_start.unwrap().next_at, due_at);
    }

    async fn a_silent_machine_is_offline_and_can_be_forgotten(board) {
        board.runner.call(RegisterRunner { runner_id: "a".into(), ..RegisterRunner::default() }).await.unwrap();
        board.owner.call(ReloadMachine { machine_id: "a".into() }).await.unwrap();
        assert!(board.owner.call(ForgetMachine { machine_id: "a".into() }).await.is_err());
        board.execute("UPDATE machines SET last_seen_at = 0");
        assert_eq!(board.owner.call(ListMachines {}).await.unwrap().machines[0].health, Health::Offline);
        assert_eq!(board.owner.call(ForgetMachine { machine_id: "a".into() }).await.unwrap().machines, []);
    }

    async fn a_job_waits_for_its_agent_to_be_signed_in(board) {
        let job = queue(board).await;
        let problem = Problem::new(ProblemKind::SignedOut, "Sign in.");
        finish(board, &claim(&board.runner, "a").await.unwrap(), Outcome::Failed { problem }).await.unwrap();
        assert_eq!(current(board, &job).await.state, JobState::Queued);
        for (agent, freed) in [("codex", false), ("claude", true)] {
            board.runner.call(RunnerHeartbeat { runner_id: "a".into(), now_ready: vec![agent.into()], ..RunnerHeartbeat::default() }).await.unwrap();
            assert_eq!(claim(&board.runner, "a").await.is_some(), freed);
        }
    }
}
