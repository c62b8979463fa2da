//! What Windows has in place of process groups and `/proc`, and a pipe as large as other systems'.

#![allow(unsafe_code, reason = "the standard library does not make these system calls")]

use std::io::{self, PipeReader, PipeWriter};
use std::os::windows::io::{AsRawHandle, FromRawHandle, HandleOrNull, OwnedHandle};
use std::os::windows::process::CommandExt;
use std::process::{Child, Command};
use std::ptr::{null, null_mut};

use windows_sys::Win32::Foundation::{HANDLE, NTSTATUS};
use windows_sys::Win32::System::JobObjects::{
    AssignProcessToJobObject, CreateJobObjectW, JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION,
    JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE, JOBOBJECT_BASIC_ACCOUNTING_INFORMATION,
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION, JobObjectBasicAccountingInformation,
    JobObjectExtendedLimitInformation, QueryInformationJobObject, SetInformationJobObject,
    TerminateJobObject,
};
use windows_sys::Win32::System::Pipes::CreatePipe;
use windows_sys::Win32::System::ProcessStatus::{K32GetProcessMemoryInfo, PROCESS_MEMORY_COUNTERS};
use windows_sys::Win32::System::Threading::{CREATE_NEW_PROCESS_GROUP, CREATE_SUSPENDED};

const PIPE_BYTES: u32 = 64 << 10;

#[link(name = "ntdll")]
unsafe extern "system" {
    /// `ResumeThread` would need the first thread, which a `Child` does not give.
    fn NtResumeProcess(process: HANDLE) -> NTSTATUS;
}

/// A program and all that it starts. Windows ends them if we are killed.
pub struct Job(OwnedHandle);

impl Job {
    pub fn new() -> io::Result<Self> {
        // SAFETY: both arguments may be null, and nothing else owns the new handle.
        let handle = unsafe { HandleOrNull::from_raw_handle(CreateJobObjectW(null(), null())) };
        let job = Self(handle.try_into().map_err(|_| io::Error::last_os_error())?);
        let mut limits = JOBOBJECT_EXTENDED_LIMIT_INFORMATION::default();
        // The second keeps a crash from waiting in a dialog.
        limits.BasicLimitInformation.LimitFlags =
            JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE | JOB_OBJECT_LIMIT_DIE_ON_UNHANDLED_EXCEPTION;
        // SAFETY: the class, the pointer and the size are all those of `limits`.
        checked(unsafe {
            SetInformationJobObject(
                job.0.as_raw_handle(),
                JobObjectExtendedLimitInformation,
                (&raw const limits).cast(),
                size_of_val(&limits) as u32,
            )
        })?;
        Ok(job)
    }

    /// It is suspended until it is in the job, so that no child escapes. It has its own group, or
    /// Ctrl-C would end it and be taken for its crash.
    pub fn spawn(&self, command: &mut Command) -> io::Result<Child> {
        let mut child =
            command.creation_flags(CREATE_SUSPENDED | CREATE_NEW_PROCESS_GROUP).spawn()?;
        self.adopt(&child).inspect_err(|_| drop(child.kill()))?;
        Ok(child)
    }

    fn adopt(&self, suspended: &Child) -> io::Result<()> {
        let process = suspended.as_raw_handle();
        // SAFETY: both handles are open.
        checked(unsafe { AssignProcessToJobObject(self.0.as_raw_handle(), process) })?;
        // SAFETY: the handle is open.
        match unsafe { NtResumeProcess(process) } {
            0.. => Ok(()),
            status => Err(io::Error::other(format!("Windows refused, with {status:#x}"))),
        }
    }

    /// How many of its processes are alive.
    pub fn processes(&self) -> usize {
        let mut account = JOBOBJECT_BASIC_ACCOUNTING_INFORMATION::default();
        // SAFETY: the class, the pointer and the size are all those of `account`.
        unsafe {
            QueryInformationJobObject(
                self.0.as_raw_handle(),
                JobObjectBasicAccountingInformation,
                (&raw mut account).cast(),
                size_of_val(&account) as u32,
                null_mut(),
            )
        };
        account.ActiveProcesses as usize
    }

    pub fn kill(&self) {
        // SAFETY: the handle is open.
        unsafe { TerminateJobObject(self.0.as_raw_handle(), 1) };
    }
}

/// In bytes, or 0 if it has ended.
pub fn resident_memory(process: &Child) -> u64 {
    let mut counters = PROCESS_MEMORY_COUNTERS::default();
    let size = size_of_val(&counters) as u32;
    // SAFETY: the handle is open, and the size is that of `counters`.
    unsafe { K32GetProcessMemoryInfo(process.as_raw_handle(), &mut counters, size) };
    counters.WorkingSetSize as u64
}

/// One from [`io::pipe`] holds only 4 KiB here, which is less than a long case.
pub fn pipe() -> io::Result<(PipeReader, PipeWriter)> {
    let (mut reader, mut writer) = (null_mut(), null_mut());
    // SAFETY: it writes a handle through each pointer, and the attributes may be null.
    checked(unsafe { CreatePipe(&mut reader, &mut writer, null(), PIPE_BYTES) })?;
    // SAFETY: both handles are new, and nothing else owns them.
    Ok(unsafe { (PipeReader::from_raw_handle(reader), PipeWriter::from_raw_handle(writer)) })
}

fn checked(result: i32) -> io::Result<()> {
    if result == 0 { Err(io::Error::last_os_error()) } else { Ok(()) }
}
