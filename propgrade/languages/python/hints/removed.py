"""What stands in the place of names that Python and its libraries have removed."""

import re

from propgrade.sandbox.protocol import Raised

_OF_PYTHON = {
    "xrange": "range",
    "raw_input": "the function's parameters",
    "mat": "np.asmatrix, or a plain array with @",
}
_OF_NUMPY = {
    **{name: name for name in ("float", "int", "object", "str", "complex")},
    "mat": _OF_PYTHON["mat"],
    "float_": "np.float64",
    "NaN": "np.nan",
    "Inf": "np.inf",
    "infty": "np.inf",
    "product": "np.prod",
    "alltrue": "np.all",
    "sometrue": "np.any",
    "asscalar": "the array's item()",
    "asfarray": "np.asarray(..., dtype=float)",
    "row_stack": "np.vstack",
    "round_": "np.round",
    "in1d": "np.isin",
    "trapz": "np.trapezoid",
    "math": "the math module",
}
_OF_TABLES = {
    "append": "pd.concat",
    "applymap": "map",
    "as_matrix": "to_numpy()",
    "backfill": "bfill",
    "first": "loc with a mask",
    "get_value": "at or iat",
    "get_values": "to_numpy()",
    "is_monotonic": "is_monotonic_increasing",
    "iteritems": "items",
    "ix": "loc or iloc",
    "last": "loc with a mask",
    "mad": "the mean of the absolute deviations from the mean",
    "order": "sort_values",
    "pad": "ffill",
    "ravel": "to_numpy()",
    "set_value": "at or iat",
    "sort": "sort_values or sort_index",
    "swapaxes": "transpose",
    "week": "isocalendar().week",
    "weekday_name": "day_name()",
    "weekofyear": "isocalendar().week",
}
_OF_PANDAS = {
    "Int64Index": "pd.Index",
    "datetime": "the datetime module",
    "np": "NumPy itself",
    "rolling_mean": "rolling().mean()",
    "value_counts": "a Series' value_counts()",
}
_OPTIONS = {
    ("fillna", "method"): "ffill() or bfill()",
    ("groupby", "axis"): "groupby on the transposed table",
    ("read_csv", "delim_whitespace"): r"sep=r'\s+'",
    ("read_csv", "error_bad_lines"): "on_bad_lines",
    ("read_csv", "squeeze"): "squeeze() on the result",
    ("sum", "level"): "groupby(level=...).sum()",
    ("mean", "level"): "groupby(level=...).mean()",
}
_MODULES = {"sklearn.cross_validation": "sklearn.model_selection", "sklearn.grid_search": "sklearn.model_selection"}


def replacement_for(raised: Raised) -> str:
    """A sentence, or ""."""
    if option := re.search(r"(\w+)\(\) got an unexpected keyword argument '(\w+)'", raised.text):
        new = _OPTIONS.get((option[1], option[2]))
        return f"The option {option[2]} of {option[1]} has been removed. Use {new} in its place." if new else ""
    quoted = re.search(r"attribute '(\w+)'|`np\.(\w+)` was removed", raised.text)
    missing = raised.name or (quoted[1] or quoted[2] if quoted else "")
    owners = {
        r"^NameError": ("", _OF_PYTHON),
        r"^ModuleNotFoundError": ("", _MODULES),
        r"^AttributeError: (module 'numpy'|`np\.)|^ImportError: .* from 'numpy'": ("np.", _OF_NUMPY),
        r"^AttributeError: module 'pandas'": ("pd.", _OF_PANDAS),
        r"^AttributeError: '(DataFrame|Series|DatetimeProperties)'": ("pandas' ", _OF_TABLES),
    }
    for sign, (prefix, replacements) in owners.items():
        if missing in replacements and re.search(sign, f"{raised.kind}: {raised.text}"):
            return f"{prefix}{missing} has been removed. Use {replacements[missing]} in its place."
    return ""
