"""The tournament server. A request goes from `api` through `store` to `referee`, which writes in the `ledger`."""
