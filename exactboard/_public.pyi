"""The public names as a type checker sees them. At run time ``__init__`` imports each on first use."""

from exactboard.algebra.reader import parse as parse
from exactboard.files.loading import load as load
from exactboard.files.source import built_in_names as built_in_names
from exactboard.markov.chain import Chain as Chain
from exactboard.present.export import export as export
from exactboard.present.plotting import plot as plot
from exactboard.present.rendering import render as render
from exactboard.present.report import report as report
from exactboard.questions.bottlenecks import *
from exactboard.questions.distances import *
from exactboard.questions.lengths import *
from exactboard.questions.matrices import *
from exactboard.questions.places import *
from exactboard.questions.planning import *
from exactboard.questions.players import *
from exactboard.questions.query import ask as ask
from exactboard.questions.spectra import *
from exactboard.questions.structure import *
from exactboard.questions.turns import *
from exactboard.race.board import Board as Board
from exactboard.routes.route_map import RouteMap as RouteMap
from exactboard.study.check import check as check
from exactboard.study.check import check_sheet as check_sheet
from exactboard.study.explain import explain as explain
from exactboard.study.headlines import solve as solve
from exactboard.study.optimize import optimize as optimize
from exactboard.study.sensitivity import sensitivity as sensitivity
from exactboard.study.sweep import sweep as sweep
from exactboard.values.answer import Answer as Answer
from exactboard.values.answer import Bounds as Bounds
from exactboard.values.errors import ExactboardError as ExactboardError
from exactboard.values.errors import InputError as InputError
from exactboard.values.errors import LimitError as LimitError
from exactboard.values.errors import UndefinedError as UndefinedError
from exactboard.values.labelled import LabelledMatrix as LabelledMatrix
from exactboard.values.labelled import LabelledVector as LabelledVector
from exactboard.values.limits import limits as limits
