// Counts the cells of lines with CGAL's exact sweep. Standard input has a line "a b c" for each
// ax + by = c, as whole numbers. Prints the number of cells and the CPU seconds of the sweep.
#include <CGAL/Arr_linear_traits_2.h>
#include <CGAL/Arrangement_2.h>
#include <CGAL/Exact_predicates_exact_constructions_kernel.h>

#include <cstdlib>
#include <ctime>
#include <iostream>
#include <vector>

int main() {
  using Kernel = CGAL::Exact_predicates_exact_constructions_kernel;
  using Traits = CGAL::Arr_linear_traits_2<Kernel>;

  std::vector<Traits::X_monotone_curve_2> lines;
  double a, b, c;  // below 2^53, so read without loss
  while (std::cin >> a >> b >> c) lines.emplace_back(Kernel::Line_2(a, b, -c));

  CGAL::Arrangement_2<Traits> cells;
  const std::clock_t before = std::clock();
  CGAL::insert(cells, lines.begin(), lines.end());
  const double seconds = static_cast<double>(std::clock() - before) / CLOCKS_PER_SEC;
  std::cout << cells.number_of_faces() << ' ' << seconds << std::endl;
  std::_Exit(0);  // taking the arrangement apart is no part of the job
}
