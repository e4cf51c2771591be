use crate::*;

macro_rules! catalog {
    ($($operation:ty),* $(,)?) => {
        /// Every operation, in the order in which tools and docs list them.
        pub const OPERATIONS: &[Spec] = &[$(<$operation>::SPEC),*];

        #[cfg(test)]
        pub(crate) fn declare_all(types: &mut typescript::Types) {
            $(types.operation::<$operation>();)*
        }
    };
}

catalog! {
    Whoami, UpdateProfile, ListMembers, FindUserByEmail, MyNotifications, MarkNotificationsRead,
    ListBoards, GetBoard, CreateBoard, UpdateBoard, DeleteBoard, ListLists, CreateList, UpdateList, DeleteList,
    CreateLabel, UpdateLabel, DeleteLabel,
    ListCards, MyCards, SearchCards, GetCard, CreateCard, UpdateCard, MoveCard, SetCardCompleted,
    DeleteCard, RestoreCard, ListTrash, ListComments, AddComment, ListActivity,
    ListCanvases, GetCanvas, CreateCanvas, UpdateCanvas, DeleteCanvas, GetCanvasNode, CreateHtmlNode, UpdateHtmlNode,
    CreateCanvasNode, UpdateCanvasNode, DeleteCanvasNode,
    ProposeJob, DismissProposal, StartJob, GetJob, ListJobs, CancelJob, RetryJob, GetJobTranscript,
    StartIntake, AskHuman, AnswerJob, SteerJob, ListNeedsYou, DismissJob, GetArtifact, ListCiWorkflows, RunCiWorkflow,
    ListMachines, ReloadMachine, ForgetMachine, SetBoardDefaults, SetBoardFolder, SetLimitPlan,
    GetJobChanges, GetFileDiff, GetFileVersion, UndoJob, RedoJob, KeepChanges, DiscardChanges, AcceptJob, CommitJob,
    RevertCommits, GetStorage, CleanUpStorage, SetFolderUndo, ReportReview, PreviewSchedule, SetAutoStart, ConfirmAutoStart,
    ImportFile, ExportBoards, ListBackups, CreateBackup, RestoreBackup, ListApps, ConnectApp,
    RegisterRunner, RunnerHeartbeat, ClaimJob, ReportJobSetup, ReportJobEntries, ReportJobQuiet, FinishJob,
    ReserveArtifact, UploadArtifact, ConfirmArtifact, BeginPipeline, ReportPipeline,
    CreateChat, ListChats, GetChat, GetChatTranscript, SendMessage, StopChat,
    WakeChat, UnqueueMessage, RenameChat, DeleteChat, MakeTask,
    CheckAgents, InstallAgent, CancelInstall, ListRegistryAgents, SetAgentProgram, SetApiKey, TrustAgent,
    StartSignIn, GetSignIn, TypeInSignIn, CancelSignIn, AnswerApproval,
    GetComputer, SetWorkspace, SetFolderAccess, RunChecks, SetPaused, PickFolder, OpenWindow,
    ListFolders, CreateFolder, SetFolderShared, CreatePairing, ListDevices, RenameDevice, RevokeDevice, SetPhoneAccess,
    Follow, FollowBoards,
}

pub fn find_operation(name: &str) -> Result<&'static Spec> {
    OPERATIONS.iter().find(|spec| spec.name == name).ok_or_else(|| {
        let name = limits::excerpt(name, 60);
        Error::not_found(format!("There is no operation called {name}. See /api/v1/openapi.json for the list."))
    })
}
