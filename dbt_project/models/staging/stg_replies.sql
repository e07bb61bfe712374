select * exclude (set_aside) -- noqa: AM04
from {{ ref('stg_named_replies') }}
where set_aside is null
