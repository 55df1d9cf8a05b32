from kiebitz_cli import terminal


def test_the_time_left_ignores_a_compilation(monkeypatch, capsys):
    clock = [0.0]
    monkeypatch.setattr(terminal, "monotonic", lambda: clock[0])
    with terminal.progress_line("Working") as report:
        report(0.001)
        for percent in range(1, 61):  # ten seconds of compiling, then a hundredth every tenth of a second
            clock[0] = 10 + percent / 10
            report(percent / 100)
    assert capsys.readouterr().err.splitlines() == ["Working: 1%", "Working: 51%, 0:05 left"]
