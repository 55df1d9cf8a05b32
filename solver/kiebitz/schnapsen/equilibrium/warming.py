"""Run as a program, this solves a small ending, and so leaves the solver's kernels in the cache."""

from kiebitz.compute.work import Budget
from kiebitz.schnapsen.beliefs.ranges import ranges_of
from kiebitz.schnapsen.equilibrium.ending import ending_of
from kiebitz.schnapsen.equilibrium.solver import solve_ending
from kiebitz.schnapsen.game.position import Position

if __name__ == "__main__":
    position = Position.parse(
        hand="AS TH QC AD KD", trump="JD", unseen="JH AC TC KC TD QD", points=41, opp_points=38
    )
    solve_ending(ending_of(position, *ranges_of(position, read=False)), Budget(threads=1), most_rounds=1)
