"""The limit on memory that a runner sets on itself."""


def limit_address_space(soft: int, hard: int = 0) -> None:
    if soft:
        import resource

        ceiling = resource.getrlimit(resource.RLIMIT_AS)[1]
        if hard and (ceiling == resource.RLIM_INFINITY or hard < ceiling):
            ceiling = hard
        resource.setrlimit(resource.RLIMIT_AS, (min(soft, ceiling), ceiling))
