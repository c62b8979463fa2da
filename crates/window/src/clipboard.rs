//! The clipboard. Wayland lets a program reach it only through the connection of its own window.

use winit::event_loop::ActiveEventLoop;

#[derive(Default)]
pub struct Clipboard {
    #[cfg(all(unix, not(target_os = "macos")))]
    wayland: Option<wayland::Clipboard>,
    /// Opened on first use and then kept, because on X11 copied text is lost when this is dropped.
    other: Option<arboard::Clipboard>,
}

impl Clipboard {
    /// On Wayland it must be there before the window gets the keyboard, to hear of it.
    pub fn new(_event_loop: &ActiveEventLoop) -> Self {
        Self {
            #[cfg(all(unix, not(target_os = "macos")))]
            wayland: wayland::Clipboard::new(_event_loop.owned_display_handle()),
            other: None,
        }
    }

    /// False if there is no clipboard to copy to.
    pub fn copy(&mut self, text: String) -> bool {
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Some(wayland) = &self.wayland {
            wayland.clipboard.store(text);
            return true;
        }
        self.other().is_some_and(|clipboard| clipboard.set_text(text).is_ok())
    }

    pub fn text(&mut self) -> Option<String> {
        #[cfg(all(unix, not(target_os = "macos")))]
        if let Some(wayland) = &self.wayland {
            return wayland.clipboard.load().ok();
        }
        self.other()?.get_text().ok()
    }

    fn other(&mut self) -> Option<&mut arboard::Clipboard> {
        self.other = self.other.take().or_else(|| arboard::Clipboard::new().ok());
        self.other.as_mut()
    }
}

#[cfg(all(unix, not(target_os = "macos")))]
mod wayland {
    use winit::event_loop::OwnedDisplayHandle;
    use winit::raw_window_handle::{HasDisplayHandle, RawDisplayHandle};

    pub struct Clipboard {
        pub clipboard: smithay_clipboard::Clipboard,
        /// Keeps the connection open. It comes last, so it is dropped last.
        _display: OwnedDisplayHandle,
    }

    impl Clipboard {
        #[allow(unsafe_code)]
        pub fn new(display: OwnedDisplayHandle) -> Option<Self> {
            let RawDisplayHandle::Wayland(raw) = display.display_handle().ok()?.as_raw() else {
                return None;
            };
            // SAFETY: the pointer is a live `wl_display`, and `_display` outlives the clipboard.
            let clipboard = unsafe { smithay_clipboard::Clipboard::new(raw.display.as_ptr()) };
            Some(Self { clipboard, _display: display })
        }
    }
}
