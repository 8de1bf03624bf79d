#include <stdio.h>
int main()
{
    int h,w,i,j;
    int a[4]={2,0,2,5};
    scanf("%d%d",&h,&w);
    for(i=0;i<h;i++)
    {
        for(j=0;j<w;j++)
            printf("%d",a[(i+j)%4]);
        printf("\n");
    }
    return 0;
}
