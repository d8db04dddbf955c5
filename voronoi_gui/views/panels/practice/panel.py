"""The question in hand, the place to answer it, and what came of the answer."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QLineEdit, QPushButton, QWidget

from voronoi_gui.model.practice import SCOPES, Attempt, ClassQuestion, Question, Scope
from voronoi_gui.text.working import Line, Prose, as_html, with_subscripts
from voronoi_gui.translation import tr
from voronoi_gui.views.panels.practice.table import MarkTable
from voronoi_gui.views.panels.working import BoardView
from voronoi_gui.views.theme import theme_of
from voronoi_gui.views.widgets import STRETCH, button, column, combo, formula_label, label, row

# Each grade's sign, and its colour on a light and on a dark ground.
_GRADES = {"right": ("✓", "#0a7040", "#5fd39a"), "wrong": ("✗", "#b3261e", "#ff8f85")}


class PracticeView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.heading = label(role="strong", name=tr("Progress in the exercise"), wrap=True)
        self.score = label(role="muted", name=tr("Score"))
        self.prompt = label(name=tr("Question"), wrap=True)
        self.prompt.setTextFormat(Qt.TextFormat.RichText)
        self.table = MarkTable()
        self._symbol = formula_label("", "strong")
        self.entry = QLineEdit(maxLength=400)
        self.entry.setAccessibleName(tr("Your answer"))
        self.check = button(tr("Check"), tr("Mark this answer (Enter)"))
        self.next = button(tr("Next"), tr("Carry on from the right answer (Enter)"))
        self.show_answer = button(tr("Show Answer"), tr("It then counts as not answered"))
        self.verdict = label(role="strong", name=tr("Marking"), wrap=True)
        self._grade = ""
        self.board = BoardView(tr("Explanation"))
        scopes = (
            tr("Ask every step"),
            tr("Ask every step and its inertia"),
            tr("Ask only the result"),
        )
        self.scopes = combo(tr("What to ask"), scopes, characters=8)
        self.restart = button(tr("Start Again"), tr("The same exercise, with a clean score"))
        self.another = button(tr("Another"), tr("A fresh exercise"))
        top = row(self.heading, self.score)
        top.setStretch(0, 1)
        layout = column(
            *(top, self.prompt, self.table, row(self._symbol, self.entry)),
            row(self.check, self.next, self.show_answer, STRETCH),
            *(self.verdict, self.board, self.scopes, row(self.restart, self.another)),
            margin=10,
        )
        layout.setStretchFactor(self.table, 3)
        layout.setStretchFactor(self.board, 2)
        self.setLayout(layout)
        enter = QShortcut(self)
        enter.setAutoRepeat(False)
        enter.setKeys([QKeySequence(Qt.Key.Key_Return), QKeySequence(Qt.Key.Key_Enter)])
        enter.activated.connect(self._enter)

    @property
    def scope(self) -> Scope:
        return SCOPES[self.scopes.currentIndex()]

    def show_reason(self, reason: str) -> None:
        """Why this document cannot be practised on."""
        self._show_only(self.another)
        self.heading.setText(tr("Practice"))
        invitation = tr("Press Another for a fresh exercise, or open one that was handed out.")
        self.board.show_lines([Prose(reason), Prose(invitation)])
        self.setFocusProxy(self.another)

    def show_attempt(self, attempt: Attempt) -> None:
        """The question in hand, before or after it is marked; or else the tally."""
        always = self.scopes, self.restart, self.another
        if attempt.finished:
            self._show_only(*always)
            self.heading.setText(
                tr(
                    "Finished: {right} of {count} right.",
                    right=attempt.score,
                    count=attempt.position,
                )
            )
            self._show_lines(attempt.tally())
            self.setFocusProxy(self.board)  # one Enter too many must not wipe the tally
            return
        question, marking = attempt.question, attempt.marking
        typed = () if isinstance(question, ClassQuestion) else (self._symbol, self.entry)
        buttons = (self.next, self.verdict) if marking else (self.check, self.show_answer)
        self._show_only(self.score, self.prompt, self.table, *typed, *buttons, *always)
        # How many questions there are would tell how many steps the run takes.
        self.heading.setText(
            tr("{stage}: question {number}", stage=question.stage, number=attempt.position + 1)
        )
        count = len(attempt.markings)
        score = tr("{right} of {count} right", right=attempt.score, count=count)
        self.score.setText(score if count else "")
        prompt = as_html([*question.prompt, *attempt.problem.remarks])
        self.prompt.setText(f"<style>p {{ margin: 2px 0 }}</style>{prompt}")
        self._symbol.setText(with_subscripts(f"{question.topic.text} ="))
        self.entry.setReadOnly(marking is not None)
        self.setFocusProxy(self.entry if typed else self.table)
        if marking is None:
            self.entry.clear()
            self._show_lines(_instructions(question))
        else:
            self.say(marking.headline, marking.grade)
            self._show_lines(marking.lines)

    def say(self, text: str, grade: str = "") -> None:
        self._grade = grade
        self.verdict.setText(f"{_GRADES[grade][0]} {text}" if grade in _GRADES else text)
        self._colour_verdict()
        self.verdict.show()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._colour_verdict()

    def _colour_verdict(self) -> None:
        theme = theme_of(self)
        _, light, dark = _GRADES.get(self._grade, ("", theme.ink, theme.ink))
        self.verdict.setStyleSheet(f"color: {dark if theme.dark else light}")

    def _show_lines(self, lines: list[Line]) -> None:
        self.board.show_lines(lines)
        self.board.verticalScrollBar().setValue(0)

    def _show_only(self, *wanted: QWidget) -> None:
        for each in self.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly):
            each.setVisible(each in (self.heading, self.board, *wanted))

    def _enter(self) -> None:
        """Press the button that has the focus, or else the one that leads on."""
        for each in (self.window().focusWidget(), self.check, self.next):
            if isinstance(each, QPushButton) and each.isVisible():
                each.click()
                return


def _instructions(question: Question) -> list[Line]:
    if isinstance(question, ClassQuestion):
        sentences = [
            tr("Click a point in the picture to change its class, or click a circle in the table."),
            tr("With the keyboard, type the number of each point's class in turn."),
        ]
    else:
        sentences = [
            tr("Type fractions such as 7/3, or rounded decimals such as 2.33."),
            tr("Put a comma and a space, or a semicolon, between coordinates."),
        ]
        if len(question.values) == 1:
            sentences.pop()
    return [*map(Prose, sentences), Prose(tr("Then press Check, or Enter."))]
