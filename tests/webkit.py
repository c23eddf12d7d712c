"""Show a page in WebKitGTK, in the screen's top left corner: webkit.py URL.

It needs the system's Python, with its GObject bindings, and prints a line once the page is loaded.
"""

import sys

import gi

gi.require_version("Gtk", "3.0")
gi.require_version("WebKit2", "4.1")
from gi.repository import Gtk, WebKit2  # noqa: E402


def loaded(view, event):
    if event == WebKit2.LoadEvent.FINISHED:
        print("loaded", flush=True)


window, view = (
    Gtk.Window(decorated=False, default_width=1000, default_height=800),
    WebKit2.WebView(),
)
window.add(view)
view.connect("load-changed", loaded)
view.load_uri(sys.argv[1])
window.show_all()
Gtk.main()
