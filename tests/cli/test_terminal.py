from kiebitz.compute import clock
from kiebitz_cli import terminal


def test_the_time_left_ignores_a_compilation_however_long_and_late(monkeypatch, capsys):
    now, working = [0.0], clock.WorkingClock()
    for module in (terminal, clock):
        monkeypatch.setattr(module, "monotonic", lambda: now[0])
    monkeypatch.setattr(terminal, "CLOCK", working)
    with terminal.progress_line("Working") as report:
        for percent in range(1, 51):  # a hundredth every tenth of a second
            now[0] += 0.1
            if percent == 20:
                working.pause()
                now[0] += 300
                working.resume()
            if percent == 30:  # in a worker process
                now[0] += 60
                working.discount(60)
            report(percent / 100)
    assert capsys.readouterr().err.splitlines() == ["Working: 20%, 0:08 left", "Working: 30%, 0:07 left"]
