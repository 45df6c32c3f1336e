/* A library that a plugin needs, and can find only through $ORIGIN. */
int neighbour_is_here(void)
{
    return 1;
}
