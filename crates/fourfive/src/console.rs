//! The console that Windows opens when the program is started by a double click.
//!
//! The program is a console program, so that a shell waits for it and shows what it prints.
#![expect(unsafe_code, reason = "calls to Windows")]

use std::ptr;

use windows_sys::Win32::{
    System::Console::{
        FreeConsole, GetConsoleProcessList, STD_ERROR_HANDLE, STD_INPUT_HANDLE, STD_OUTPUT_HANDLE,
        SetStdHandle,
    },
    UI::WindowsAndMessaging::{MB_ICONERROR, MB_OK, MessageBoxW},
};

/// Closes the console unless a shell shares it, and returns whether it did.
pub(crate) fn close_if_ours() -> bool {
    let mut processes = [0; 2];
    // SAFETY: the list has room for the two entries that the call may write.
    if unsafe { GetConsoleProcessList(processes.as_mut_ptr(), 2) } != 1 {
        return false;
    }
    // SAFETY: neither call takes memory of ours, and `std` asks for these handles at each use.
    unsafe {
        FreeConsole();
        // A closed handle's number is given out again, so printing could otherwise reach a log.
        for stream in [STD_INPUT_HANDLE, STD_OUTPUT_HANDLE, STD_ERROR_HANDLE] {
            SetStdHandle(stream, ptr::null_mut());
        }
    }
    true
}

/// Shows an error that has no console to be printed on, and waits until it is dismissed.
pub(crate) fn show_error(text: &str) {
    let [text, title] =
        [text, "fourfive"].map(|text| text.encode_utf16().chain([0]).collect::<Vec<_>>());
    // SAFETY: both strings end in a zero and outlive the call.
    unsafe {
        MessageBoxW(
            ptr::null_mut(),
            text.as_ptr(),
            title.as_ptr(),
            MB_OK | MB_ICONERROR,
        );
    }
}
