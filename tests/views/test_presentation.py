import pytest


def layout(user):
    window = user.window
    return window.size(), window.isFullScreen(), window.panel, user.canvas.size()


@pytest.mark.parametrize("size", [(1280, 720), (1920, 1080), (1024, 768)])
def test_the_canvas_takes_most_of_the_screen_and_all_is_twice_the_size(six, size):
    usual = six.control("Status").fontMetrics().height()
    six.keys("Ctrl+2", "F5")
    assert six.window.isFullScreen()
    six.window.resize(*size)
    six.wait()
    assert six.window.size().toTuple() == size
    assert six.canvas.width() * six.canvas.height() > 0.7 * size[0] * size[1]
    assert six.control("Status").fontMetrics().height() == pytest.approx(2 * usual, rel=0.1)
    assert six.control("Status").height() >= six.control("Status").fontMetrics().height()
    assert six.canvas.shown.display.zoom == 2


def test_a_clicker_steps_and_the_inertias_follow(six):
    six.keys("F5", "PgDown", "PgDown", "PgUp")
    assert six.snapshot.run.position == 1
    names = "Total inertia", "Inertia within classes", "Inertia between classes"
    assert [six.text(name) for name in names] == six.figures
    assert not six.window.inertia_panel.isVisible()


@pytest.mark.parametrize("panel", ["Ctrl+0", "Ctrl+1", "Ctrl+2"])
@pytest.mark.parametrize("key", ["Esc", "F5"])
def test_leaving_puts_the_layout_back(six, panel, key):
    six.keys(panel)
    before = layout(six)
    six.keys("F5", "Ctrl+3")
    assert six.window.panel == "compare"
    assert six.canvas.width() < six.window.width()
    six.keys(key)
    assert layout(six) == before


def test_escape_gives_up_a_drag_before_it_ends_the_presentation(six):
    six.keys("F5")
    six.press(2, 2)
    six.hover(3, 2)
    six.keys("Esc")
    six.release(3, 2)
    assert (six.window.isFullScreen(), six.snapshot.centres[1].tolist()) == (True, [2, 2])


def test_hidden_answers_stay_hidden_in_and_after_a_presentation(six):
    six.window.conceal_answers(True)
    for _ in range(2):
        six.keys("F5")
        assert not six.window.inertia_strip.isVisible()
        assert not six.window.inertia_panel.isVisible()


def test_a_window_closed_while_presenting_opens_as_usual(launch, six):
    six.keys("F5")
    six.leave()
    assert not launch().window.isFullScreen()
