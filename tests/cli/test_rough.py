import csv
import io

from kiebitz import schnapsen

FIELDS = {
    "hand": "TS TC KC AD KD",
    "trump": "JD",
    "points": 44,
    "opp_points": "25-40",
    "tricks": 2,
    "opp_tricks": 2,
}
ROUGH = (
    " ".join(f"--{name.replace('_', '-')} '{value}'" for name, value in FIELDS.items()) + " --positions 40"
)


def test_json_is_the_librarys_answer(ask):
    (answer,) = ask(f"schnapsen close {ROUGH} --move 'close AD'")
    assert answer == schnapsen.advise(FIELDS, close=True, move="close AD", positions=40).to_dict()
    assert answer["rough"] and answer["flip"]["field"] == "opp_points"
    assert abs(sum(share["share"] for share in answer["verdicts"].values()) - 1) < 1e-4


def test_the_text_has_the_flip_the_judgement_and_the_facts(run):
    text = run(f"schnapsen close {ROUGH} --move 'close AD' --notation german --details").stdout
    assert "Close the stock if the opponent had under 3" in text
    assert "close Karo-Ass loses" in text and "closing was wrong whatever the lead" in text
    assert "Opponent's points: 25-40" in " ".join(text.split())


def test_a_file_may_mix_rough_and_complete_rows(run):
    rows = """hand,trump,unseen,points,opp_points,tricks,trick
        AS TH QC AD KD,JD,JH AC TC KC TD QD,41,38,,5
        AS TH QC AD KD,D,,41,25-40,3,5
        AS TH QC AD KD,D,,41,,0,5"""
    result = run("schnapsen close --file - --csv --positions 5", input=rows)
    complete, rough, bad = csv.DictReader(io.StringIO(result.stdout))
    assert (complete["verdict"], complete["rough"], complete["trick"]) == ("open", "", "5")
    assert rough["rough"] == "True" and rough["best"]
    assert "clash" in bad["error"] and result.exit_code == 1


def test_closed_by_me_is_pointed_to_move(run):
    for facts in ("--trump JS", "--trump S --points 20-30 --tricks 1 --opp-tricks 3", "--trump S --tricks 7"):
        result = run(f"schnapsen close --hand 'AS TS KS AH QC' --closed-by me --positions 4 {facts}")
        assert "'close AS'" in result.stdout + result.stderr
