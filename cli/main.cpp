#include "sixhop/cli/program.hpp"

int main(int argc, char** argv) { return sixhop::run_program(sixhop::standard_jobs(), argc, argv); }
