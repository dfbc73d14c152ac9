"""A small `.rule` file, and another of the same name that runs differently."""


def drift(name="Drift", towards="east"):
    """Every cell moves one place in each generation."""
    source = {"east": "w", "west": "e"}[towards]
    variables = "".join(f"var {each}={{0,1,2}}\n" for each in "cnesw")
    return (
        f"@RULE {name}\nAll moves {towards}.\n@TABLE\nn_states:3\nneighborhood:vonNeumann\n"
        f"symmetries:none\n{variables}c,n,e,s,w,{source}\n@NAMES\n1 red\n2 blue\n"
    )
