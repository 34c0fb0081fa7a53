"""Write churn.csv, a synthetic table of 5,000 subscribers: python data/make_churn.py"""

from pathlib import Path

import numpy as np
import pandas as pd

ROWS, TOWNS, LEAVING = 5_000, 300, 0.15


def churn() -> pd.DataFrame:
    random = np.random.RandomState(2027)  # NumPy keeps this generator's stream the same in every version
    contract = random.choice(["monthly", "one year", "two years"], ROWS, p=[0.5, 0.3, 0.2])
    internet = random.choice(["fibre", "DSL", "mobile only"], ROWS, p=[0.45, 0.35, 0.2])
    payment = random.choice(["card", "direct debit", "invoice"], ROWS, p=[0.4, 0.35, 0.25])
    monthly, fibre = contract == "monthly", internet == "fibre"
    tenure = np.clip(random.gamma(1.6, np.where(monthly, 11, 22)), 1, 96).astype(int)
    charge = np.select([fibre, internet == "DSL"], [78, 52], 28) + random.normal(0, 9, ROWS)
    calls = random.poisson(1.3, ROWS)
    # Town and age play no part: they are there to tempt a tree into overfitting.
    risk = (
        1.2 * monthly
        + 2.6 * (monthly & (tenure <= 8))
        + 2.4 * (fibre & (charge > 84) & (contract != "two years"))
        + 3.2 * (calls >= 4)
        + 0.6 * (payment == "invoice")
        + random.logistic(0, 0.55, ROWS)
    )
    table = pd.DataFrame(
        {
            "customer_id": [f"C{number:05}" for number in range(1, ROWS + 1)],
            "town": [f"town {number + 1:03}" for number in random.permutation(ROWS) % TOWNS],
            "age": pd.array(random.randint(18, 81, ROWS), dtype="Int64"),
            "contract": contract,
            "internet": internet,
            "payment": payment,
            "tenure_months": tenure,
            "monthly_charge": charge.clip(5).round(2),
            "support_calls": calls,
            "churned": np.where(risk > np.quantile(risk, 1 - LEAVING), "yes", "no"),
        }
    )
    for name, share in {"age": 0.06, "payment": 0.03, "monthly_charge": 0.02}.items():
        table[name] = table[name].mask(random.rand(ROWS) < share)
    return table


if __name__ == "__main__":
    churn().to_csv(Path(__file__).with_name("churn.csv"), index=False, lineterminator="\n")
