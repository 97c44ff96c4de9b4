! One Jacobi sweep for Laplace's equation. The border is left as it is.
module laplace
  implicit none
contains
  subroutine jacobi(next, u, nx, ny)
    integer, intent(in) :: nx, ny
    real(8), intent(inout) :: next(nx, ny)
    real(8), intent(in) :: u(nx, ny)
    integer :: first, i, j

    ! Narrow strips keep three columns in cache; wide ones suit the prefetcher.
    !$omp parallel do collapse(2) schedule(sharing, chunk) private(i)
    do first = 2, nx - 1, strip
      do j = 2, ny - 1
        do i = first, min(first + strip - 1, nx - 1)
          next(i, j) = (u(i - 1, j) + u(i + 1, j) + u(i, j - 1) + u(i, j + 1)) / 4
        end do
      end do
    end do
  end subroutine
end module
